"""What each cell means at one moment. The host decides what that looks like."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from tracetable_engine.board import Cell, Heading


class Mark(StrEnum):
    WHITE = auto()
    BLACK = auto()
    PATH = auto()  # a road, or a flowchart's start and stop
    ACTION = auto()  # changes a number
    DECISION = auto()  # a test or a gate
    TRANSFORM = auto()
    TELEPORT = auto()
    FINISH = auto()
    SLOT = auto()
    COUNTED = auto()
    TARGET = auto()  # the count to be reached


class Mood(StrEnum):
    ACTIVE = auto()  # the one that the question is about
    WAITING = auto()
    SPINNING = auto()
    HAPPY = auto()
    WILTED = auto()


@dataclass(frozen=True)
class Token:
    """What moves over the board: an ant, a marker or a car."""

    cell: Cell
    colour: str
    mood: Mood = Mood.ACTIVE
    trail: tuple[Cell, ...] = ()  # where it was at each tick of the move that has just ended


@dataclass(frozen=True)
class Picture:
    marks: Mapping[Cell, Mark]
    tokens: tuple[Token, ...] = ()
    heading: Heading | None = None
    places: Mapping[str, Cell] = field(default_factory=dict)  # choices that lie on the grid
    card: tuple[str, ...] = ()  # choices in their order along the choice strip
    spare_row: int = 0  # where a table with no seat lamps may show whose turn it is
    cheer: bool = True  # whether ending like this is something to celebrate
