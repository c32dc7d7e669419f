"""What each cell means at one moment. The host decides what that looks like."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from tracetable_engine.board import Cell, Heading


class Mark(StrEnum):
    WHITE = auto()
    BLACK = auto()
    PATH = auto()  # a road, an arrow, or a flowchart's start and stop
    ACTION = auto()  # changes a number
    DECISION = auto()  # a test or a gate
    TRANSFORM = auto()
    TELEPORT = auto()
    FINISH = auto()
    SLOT = auto()
    COUNTED = auto()
    TARGET = auto()  # the count to be reached
    SHELF = auto()  # a piece waits here
    POINTED = auto()  # what the trio is at, or is asked about
    KEPT = auto()  # a result that is in, right or wrong
    MET = auto()  # of a goal
    MISSED = auto()
    LAY = auto()  # a piece is to be put here
    LIFT = auto()  # a piece is to be taken from here


class Mood(StrEnum):
    ACTIVE = auto()  # the one that the question is about
    WAITING = auto()
    SPINNING = auto()
    HAPPY = auto()
    WILTED = auto()
    CLEAR = auto()  # it has no colour of its own, but that of the square that it is on


class Signal(StrEnum):
    """Something that the table can tell a trio, shown for practice."""

    WRONG = auto()
    TAKEN = auto()
    REVIEW = auto()
    LAY = auto()


@dataclass(frozen=True)
class Token:
    """What moves over the board: an ant, a marker or a car."""

    cell: Cell
    colour: str  # a name in the lights' palette. Any other is shown yellow
    mood: Mood = Mood.ACTIVE
    trail: tuple[Cell, ...] = ()  # where it was at each tick of the move that has just ended
    alike: int = 0  # how many before it have the same colour
    plate: Cell | None = None  # where a piece shows which of several it is


@dataclass(frozen=True)
class Picture:
    marks: Mapping[Cell, Mark]
    tokens: tuple[Token, ...] = ()
    heading: Heading | None = None
    places: Mapping[str, Cell] = field(default_factory=dict)  # choices that lie on the grid
    card: tuple[str, ...] = ()  # choices that are not on the grid, along the choice strip
    spare_row: int = 0  # where a table with no seat lamps may show whose turn it is
    cheer: bool = True  # whether ending like this is something to celebrate
    pairs: tuple[tuple[Cell, Cell], ...] = ()  # a piece's own shelf, and where it lies now
    signal: Signal | None = None
    changing: bool = False  # the trio is changing its program, and has the card for that
    changed: Cell | None = None  # what it is changing, or has just changed
