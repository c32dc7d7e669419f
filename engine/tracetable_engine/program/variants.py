"""A program's variants: other inputs, and other numbers in its list, that take the same ways.

Teachers keep printed keys, so what this yields for a program never changes.
"""

import ast
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from tracetable_engine.board import SIDE
from tracetable_engine.program.lesson import MOST_RUNS, Program
from tracetable_engine.program.listing import LONGEST_LINE, parsed
from tracetable_engine.program.machine import outcome_of, trace_of
from tracetable_engine.program.results import result_of, shows
from tracetable_engine.program.values import LARGEST, WrongRule
from tracetable_engine.varying import Variation, shuffled

Inputs = tuple[int, ...]
NEAR = 5  # how far an input may move
DEALS = 60  # of inputs to the runs, or of numbers to the list
TRIED = 40  # inputs for one run


def others(program: Program) -> Iterator[Program]:
    seen = {_results(program)}
    for deal in range(DEALS):
        code = _with_another_list(program.code, deal)
        # The first run brings the idea in, so it keeps its place.
        runs, dealt = [program.inputs[0], *shuffled(program.inputs[1:], deal)], list[Inputs]()
        for own in runs:
            fitting = _inputs_like(own, program.code, code)
            free = [it for it in shuffled(fitting, deal) if it not in dealt]
            dealt += sorted(free, key=program.inputs.__contains__)[:1]
        varied = replace(program, code=code, inputs=tuple(dealt))
        if len(dealt) == len(runs) and (results := _results(varied)) not in seen:
            seen.add(results)
            yield varied


def _results(program: Program) -> tuple[str, ...]:
    ends = (outcome_of(program.code, inputs).end for inputs in program.inputs)
    return tuple(result_of(end, part) for end in ends for part in shows(program.code))


@lru_cache(maxsize=DEALS * MOST_RUNS)  # as each variant is found by going through those before it
def _inputs_like(own: Inputs, own_code: str, code: str) -> tuple[Inputs, ...]:
    """Return inputs near these, with which `code` runs as `own_code` does with these."""
    lines, alike = outcome_of(own_code, own).lines, list[Inputs]()
    for inputs in _near(own):
        run = outcome_of(code, inputs)
        is_as_long = len(lines) <= 2 * len(run.lines) <= 3 * len(lines)
        is_alike = not run.fault and is_as_long and _ways(run.lines) == _ways(lines)
        if is_alike and _ties(code, inputs) == _ties(own_code, own):
            alike.append(inputs)
    return tuple(alike)


def _near(own: Inputs) -> list[Inputs]:
    """Return these inputs, and others near them. None goes below 0 that was not there already."""
    ranges = [
        range(max(n - NEAR, 0 if n >= 0 else -LARGEST), min(n + NEAR, LARGEST) + 1) for n in own
    ]
    if len(own) == 1:
        return [(number,) for number in ranges[0]]
    drawn = (
        tuple(shuffled(numbers, f"{draw} {place}")[0] for place, numbers in enumerate(ranges))
        for draw in range(TRIED)
    )
    return [*dict.fromkeys([own, *drawn])]


def _ways(lines: tuple[int, ...]) -> Hashable:
    """Return which line led to which, and whether a loop went back to it again and again."""
    ways = Counter(pairwise(lines))
    return frozenset((way, count > 1 and way[1] < way[0]) for way, count in ways.items())


def _ties(code: str, inputs: Inputs) -> set[int]:
    """Return the lines at which a < or a > meets the very number that it tests for."""
    steps = trace_of(code, inputs).steps
    return {step.view.line for step in steps if WrongRule.ALLOWS_EQUAL in step.slips.values()}


def _with_another_list(code: str, deal: int) -> str:
    """Return the code with other numbers in its list. A list that was in order stays so."""
    node = next((it for it in ast.walk(parsed(code)) if isinstance(it, ast.List)), None)
    if not node or not re.fullmatch(r"\[[0-9, ]+\]", ast.unparse(node)):
        return code
    own = [int(ast.unparse(number)) for number in node.elts]
    distinct = sorted(set(own))
    if not distinct[1:]:
        return code  # such as a row of zeros to count in
    lowest, highest = min(distinct[0], 1), max(distinct[-1], SIDE)
    drawn = shuffled(range(lowest, highest + 1, 1 + highest // 100), deal)[: len(distinct)]
    if own in (sorted(own), sorted(own, reverse=True)):
        drawn.sort()
    numbers = [drawn[distinct.index(number)] for number in own]
    lines = code.splitlines(keepends=True)
    line = lines[node.lineno - 1] = re.sub(
        r"\[.*?\]", str(numbers), lines[node.lineno - 1], count=1
    )
    return "".join(lines) if len(line) <= LONGEST_LINE else code


VARIATION = Variation(others)
