"""An ant lesson: where the ant starts and how far it walks."""

from dataclasses import dataclass
from typing import NamedTuple

from tracetable_engine.activity import Json
from tracetable_engine.board import CELLS, Cell, Heading
from tracetable_engine.reading.section import Section

MOST_STEPS = 1000
TURNS = ("left", "right")


class Goal(NamedTuple):
    """How a walk that is mended or made should end, after all of its steps."""

    cell: Cell | None = None
    heading: Heading | None = None
    black: int | None = None  # how many of the board's own black squares it turns on, at least


ANYWHERE = Goal()


@dataclass(frozen=True)
class Walk:
    start: Cell
    heading: Heading
    black: frozenset[Cell]
    steps: int
    on_white: str = "left"
    on_black: str = "right"
    goal: Goal = ANYWHERE

    @property
    def has_the_usual_rule(self) -> bool:
        return (self.on_white, self.on_black) == (Walk.on_white, Walk.on_black)

    def turn_on(self, colour: str) -> str:
        return self.on_black if colour == "black" else self.on_white


def read(file: Section) -> Walk:
    return Walk(
        start=file.cell("start") or CELLS["D4"],
        heading=file.heading("heading") or Heading.NORTH,
        black=frozenset(file.cells("black")),
        steps=file.number("steps", 1, MOST_STEPS) or 8,
        on_white=file.word("on_white", TURNS) or Walk.on_white,
        on_black=file.word("on_black", TURNS) or Walk.on_black,
    )


def write(walk: Walk) -> Json:
    """The lesson's keys. The turning rule and the goal are left out if they are the defaults."""
    rule = {"on_white": walk.on_white, "on_black": walk.on_black}
    goal = {
        name: wanted if isinstance(wanted, int) else str(wanted)
        for name, wanted in walk.goal._asdict().items()
        if wanted
    }
    return {
        "start": str(walk.start),
        "heading": walk.heading.value,
        "black": [str(cell) for cell in sorted(walk.black)],
        "steps": walk.steps,
        **{key: turn for key, turn in rule.items() if turn != getattr(Walk, key)},
        **({"goal": goal} if goal else {}),
    }
