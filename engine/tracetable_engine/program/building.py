"""Make: the questions by which a trio builds a program from a tray of lines.

    add ─────→ which line of the tray
    change ──→ which line ──→ which of its numbers or colours ──→ to what
    move ────→ which line ──→ up, down, out or in
    remove ──→ which line

No question has more than seven choices. A longer one comes in pages, which `MORE` turns.
"""

from dataclasses import replace
from itertools import takewhile, zip_longest

from tracetable_engine.board import SIDE, Cell
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.lines import (
    Line,
    Literal,
    added,
    code_of,
    depths_after,
    lines_of,
    literals_in,
    shape_of,
)
from tracetable_engine.program.values import COLOURS
from tracetable_engine.workshop import MORE, RUN, TRY, Offer, Said, from_the_card

TOOLS = ("add", "change", "move", "remove", RUN, TRY)
WAYS = ("out", "up", "down", "in")
PAGE = SIDE - 1


def line_name(number: int) -> str:
    return f"line-{number}"


def line_number(name: str) -> int:
    """Return the 3 of `line-3`, `indent-3` or `line-3-value-2`."""
    return int(name.split("-")[1])


def literals_of(lines: list[Line], choice: str) -> dict[str, Literal]:
    """Return what can be changed in the line of this choice, by the names of the choices."""
    number = line_number(choice)
    literals = literals_in(lines[number - 1].text)
    return {f"{line_name(number)}-value-{n}": literal for n, literal in enumerate(literals, 1)}


def edit(draft: Program, said: Said) -> Offer | Program:
    found = _edit(draft, tuple(choice for choice in said if choice != MORE))
    if isinstance(found, list):
        return replace(draft, code=code_of(found))
    pages, turned = in_pages(found.choices), len([*takewhile(MORE.__eq__, reversed(said))])
    return from_the_card(found.name, pages[turned % len(pages)]) if pages[1:] else found


def in_pages(choices: tuple[str, ...]) -> list[tuple[str, ...]]:
    if len(choices) <= SIDE:
        return [choices]
    return [(*choices[at : at + PAGE], MORE) for at in range(0, len(choices), PAGE)]


def _edit(draft: Program, said: Said) -> Offer | list[Line]:
    lines = lines_of(draft.code)
    match said:
        case ():
            useful = (tool for tool in TOOLS[:-2] if _within_reach(draft, tool))
            return Offer("part", (*useful, *[RUN, TRY] * bool(lines)), card=TOOLS)
        case (tool,):
            return from_the_card("place", _within_reach(draft, tool))
        case ("add", text):
            return [*lines, added(lines, text)]
    tool, line, *rest = said
    at = line_number(line) - 1
    if tool == "remove":
        return lines[:at] + lines[at + 1 :]
    if tool == "move":
        moves = _moves(lines, at)
        return moves[rest[0]] if rest else Offer("way", tuple(moves), card=WAYS)
    literals = literals_of(lines, line)
    if len(literals) == 1:
        rest = [*literals, *rest]
    if not rest:
        return from_the_card("literal", tuple(literals))
    literal = literals[rest[0]]
    if not rest[1:]:
        return _options_for(literal)
    return [*lines[:at], lines[at]._replace(text=literal.line_with(rest[1])), *lines[at + 1 :]]


def _options_for(literal: Literal) -> Offer:
    now, options = literal.value, literal.options
    if now in COLOURS:
        return Offer("colour", options, card=options, now=now, origin=now)
    # The card's lamps are numbered from 1, so any other numbers lie along the grid's top row.
    card = options if options[0] == "1" else ()
    places = {} if card else {it: Cell(n, SIDE - 1) for n, it in enumerate(options)}
    return Offer("number", options, card=card, places=places, now=now, origin=int(now))


def _within_reach(draft: Program, tool: str) -> tuple[str, ...]:
    """Return the lines that a tool can be used on."""
    lines = lines_of(draft.code)
    if tool == "add":
        return draft.tray if len(lines) < draft.most_lines else ()
    return tuple(
        line_name(at + 1)
        for at, line in enumerate(lines)
        if {"change": literals_in(line.text), "move": lines[1:]}.get(tool, True)
    )


def _moves(lines: list[Line], at: int) -> dict[str, list[Line]]:
    """Return the program after each way in which this line can move."""
    above, line, below = lines[:at], lines[at], lines[at + 1 :]
    moves = {}
    for way, depth in (("out", line.depth - 1), ("in", line.depth + 1)):
        if depth in depths_after(above):
            moves[way] = [*above, line._replace(depth=depth), *below]
    if above:
        moves["up"] = [*above[:-1], line._replace(depth=above[-1].depth), above[-1], *below]
    if below:
        moves["down"] = [*above, below[0], line._replace(depth=below[0].depth), *below[1:]]
    return {way: moves[way] for way in WAYS if way in moves}


def towards(draft: Program, example: Program) -> Said:
    """Return the change that mends the first line to differ, with any pages to turn on the way."""
    said: Said = ()
    for choice in _next_change(draft, example):
        offer = _edit(draft, tuple(it for it in said if it != MORE))
        pages = in_pages(offer.choices) if isinstance(offer, Offer) else []
        turns = next((n for n, page in enumerate(pages) if choice in page), None)
        if turns is None:
            return (*said, choice)  # which is not on offer: the example cannot be made
        said = (*said, *[MORE] * turns, choice)
    return said


def _next_change(draft: Program, example: Program) -> Said:
    lines = lines_of(draft.code)
    for number, (line, wanted) in enumerate(zip_longest(lines, lines_of(example.code)), 1):
        name = line_name(number)
        if not line:
            alike = (text for text in draft.tray if shape_of(text) == shape_of(wanted.text))
            return "add", wanted.text if wanted.text in draft.tray else next(alike, "")
        if not wanted or shape_of(line.text) != shape_of(wanted.text):
            return "remove", name
        if line.depth != wanted.depth:
            return "move", name, "in" if line.depth < wanted.depth else "out"
        literals = literals_of(lines, name)
        for (which, literal), goal in zip(literals.items(), literals_in(wanted.text), strict=True):
            if literal.value != goal.value:
                return "change", name, *[which] * (len(literals) > 1), _nearest(literal, goal.value)
    return ()


def _nearest(literal: Literal, value: str) -> str:
    if value in COLOURS:
        return value
    return min(literal.options, key=lambda option: abs(int(option) - int(value)))
