"""The server's side of the ant's editor."""

from tracetable_engine.ant.lesson import TURNS, Walk
from tracetable_engine.ant.rules import COLOURS
from tracetable_engine.board import CELLS, HEADINGS

FAULT_WORDS = {
    ("bad-number", "steps"): "the number of steps must be a whole number from {low} to {high:,}.",
}


def options(_: Walk) -> list[str]:
    return [*sorted(CELLS), *HEADINGS, *TURNS, *COLOURS]


def can_draw(_: Walk) -> bool:
    return True
