"""The server's side of the ant's editor."""

from tracetable_engine.ant.lesson import TURNS, Walk
from tracetable_engine.ant.rules import COLOURS
from tracetable_engine.board import CELLS, HEADINGS

REWORDINGS = {r'"steps" has .*\. Use a whole number': "the number of steps must be a whole number"}


def options(_: Walk) -> list[str]:
    return [*sorted(CELLS), *HEADINGS, *TURNS, *COLOURS]


def can_draw(_: Walk) -> bool:
    return True
