"""Ends that a run might have had, for Think mode to offer beside the one that it has."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from tracetable_engine.board import ALL_CELLS, Cell
from tracetable_engine.program.lines import literals_in, without_comment
from tracetable_engine.program.machine import run
from tracetable_engine.program.trace import Shown, Trace, View
from tracetable_engine.program.values import COLOURS
from tracetable_engine.varying import in_turn, shuffled

NUDGES = (1, -1, 2, -2)
MISREAD = {"<": ">", ">": "<", "<=": "<", ">=": ">", "==": "!=", "!=": "==", "+": "-", "-": "+"}
MISREAD |= {"*": "+", "//": "%", "%": "//", "and": "or", "or": "and"}
MOST_RUNS, MOST_LINES_IN_ALL = 50, 3000  # so that a press never waits long for them
LONGEST_MENDED = 150  # lines run by a near miss of a program that fails
MOST_COMBINED = 6  # misreadings, of which every pair is tried too


class _Misreading(NamedTuple):
    line: int  # from 0, and after the last line come the inputs
    start: int
    end: int
    text: str


def near_misses(
    code: str, inputs: Sequence[int], trace: Trace, most_printed: int
) -> Iterator[View]:
    """Return how the run ends if one or two of its numbers, signs or names are misread.

    Those with two lie as near to those with one as the right end does, which hides it.
    """
    lines = [*map(without_comment, code.splitlines()), *map(str, inputs)]
    misread = [*_misreadings(lines)] if trace.lines else []
    if trace.fault and trace.fault.is_a_missing_name:  # no misreading mends it, so it is skipped
        failing = trace.fault.line - 1
        lines[failing] = re.sub(r"\S.*[^:]$", "pass", lines[failing])
        misread = [_Misreading(failing, 0, 0, ""), *(it for it in misread if it.line != failing)]
    runs_left, lines_left = MOST_RUNS, MOST_LINES_IN_ALL
    longest = LONGEST_MENDED if trace.fault else 3 * len(trace.lines)
    telling = dict[View, _Misreading]()

    def end_with(*misreadings: _Misreading) -> View | None:
        nonlocal runs_left, lines_left
        if runs_left <= 0 or lines_left <= 0:
            return None
        read = [*lines]
        for line, start, end, text in sorted(misreadings, reverse=True):
            read[line] = read[line][:start] + text + read[line][end:]
        at = len(read) - len(inputs)
        other = run(ast.parse("\n".join(read[:at])), [*map(int, read[at:])], most_lines=longest)
        runs_left, lines_left = runs_left - 1, lines_left - len(other.lines)
        return (
            None if other.fault or other.end.printed[most_printed:] else other.end._replace(line=0)
        )

    for misreading in misread:
        end = end_with(misreading) if len(telling) < MOST_COMBINED else None
        if end and end != trace.end._replace(line=0):
            telling.setdefault(end, misreading)
    pairs = (it for it in combinations(telling.values(), 2) if it[0][:2] != it[1][:2])
    twice = (end_with(*pair) for pair in shuffled(pairs, code))
    return in_turn([telling, filter(None, twice)])


def _misreadings(lines: list[str]) -> Iterator[_Misreading]:
    """Yield every misreading, with one for each thing in the program before a second for any."""
    code = "\n".join(lines)
    colours = [colour for colour in COLOURS if colour in code and "if " in code]  # to mix up
    names = sorted(_numbers_named(code))
    things = []
    for at, line in enumerate(lines):
        for before, value, after in literals_in(line):
            texts = [*colours] if value in COLOURS else [str(int(value) + by) for by in NUDGES]
            texts = [it for it in texts if it != value and not it.startswith("-")]
            things.append(
                [_Misreading(at, len(before), len(line) - len(after), it) for it in texts]
            )
        signs = re.finditer(r""""[^"]*"|'[^']*'|[<>=!]=|//|\b(?:and|or)\b|[-+*%<>]""", line)
        for sign in signs:
            is_between_two = line[: sign.start()].rstrip()[-1:] not in "=(,[<>+-*/%"
            if sign[0] in MISREAD and is_between_two:
                things.append([_Misreading(at, *sign.span(), MISREAD[sign[0]])])
        for word in re.finditer(r""""[^"]*"|'[^']*'|\b\w+\b(?! (?:[-+*%/]*=[^=]|in ))""", line):
            others = [it for it in names if it != word[0]] if word[0] in names else []
            things += [[_Misreading(at, *word.span(), it) for it in others]] * bool(others)
    small_first = ([*shuffled(it[:2], f"{code} {n}"), *it[2:]] for n, it in enumerate(things))
    return in_turn(shuffled(small_first, code))


def _numbers_named(code: str) -> set[str]:
    """Return the variables that the code sets, but for its list."""
    nodes = [*ast.walk(ast.parse(code))]
    lists = [it.targets[0] for it in nodes if type(it) is ast.Assign and type(it.value) is ast.List]
    names = (it for it in nodes if type(it) is ast.Name and it not in lists)
    return {name.id for name in names if type(name.ctx) is ast.Store}


def made_up(end: View) -> Iterator[View]:
    """Yield ends that are a little different, for a program that has too few near misses."""
    moves = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, -1), (2, 0), (0, 2), (-2, 0), (0, -2)]
    for turn, ((east, north), by) in enumerate(zip(moves, chain(NUDGES, range(3, 9)), strict=True)):
        moved = ((Cell(cell.column + east, cell.row + north), it) for cell, it in end.lit)
        lit = tuple(light for light in moved if light[0] in ALL_CELLS)
        printed = (*end.printed[:-1], *(_nudged_text(last, by) for last in end.printed[-1:]))
        variables = tuple((name, _nudged(value, by)) for name, value in end.variables)
        bars = end.bars
        if end.printed[-1:] == (str([*bars]),) or not (end.printed or end.lit):
            bars = tuple(shuffled(bars, turn))
            printed = (*end.printed[:-1], *[str([*bars])] * bool(printed))
        yield end._replace(lit=lit, printed=printed, variables=variables, bars=bars)
    for count in range(4):
        lit = tuple((Cell(x, x), COLOURS[0]) for x in range(count))
        printed = tuple(map(str, range(1, count + 1)))
        yield end._replace(lit=lit, printed=printed, variables=(("n", count),), bars=(count,))


def _nudged(value: Shown, by: int) -> Shown:
    return value + by if type(value) is int else value


def _nudged_text(text: str, by: int) -> str:
    flipped = re.sub("True|False", lambda found: str(found[0] == "False"), text)
    return re.sub("[0-9]+(?=[^0-9]*$)", lambda found: str(abs(int(found[0]) + by)), flipped)
