"""An ant lesson: where the ant starts and how far it walks."""

from dataclasses import dataclass

from tracetable_engine.activity import Json
from tracetable_engine.board import CELLS, Cell, Heading
from tracetable_engine.reading.section import Section

MOST_STEPS = 1000


@dataclass(frozen=True)
class Walk:
    start: Cell
    heading: Heading
    black: frozenset[Cell]
    steps: int


def read(file: Section) -> Walk:
    return Walk(
        start=file.cell("start") or CELLS["D4"],
        heading=file.heading("heading") or Heading.NORTH,
        black=frozenset(file.cells("black")),
        steps=file.number("steps", 1, MOST_STEPS) or 8,
    )


def write(walk: Walk) -> Json:
    return {
        "start": str(walk.start),
        "heading": walk.heading.value,
        "black": [str(cell) for cell in sorted(walk.black)],
        "steps": walk.steps,
    }
