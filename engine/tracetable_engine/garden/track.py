"""What a garden is made of: plots, and the cars that drive over them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from tracetable_engine.board import ALL_CELLS, Cell, Heading

SHAPES = ("circle", "square", "triangle", "star", "heart")
COLOURS = ("red", "blue", "yellow", "green", "white")


class Kind(StrEnum):
    ROAD = "road"
    MERGE = "merge"
    LAP_COUNTER = "lap-counter"
    TRANSFORM = "transform"
    GATE = "gate"
    EXIT_GATE = "exit-gate"
    TELEPORT = "teleport"
    FINISH = "finish"


class Fail(StrEnum):
    BLOCK = "block"
    BOUNCE = "bounce"
    REDIRECT = "redirect"


class Status(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    WITHERED = "withered"
    LOST = "lost"
    LOOPING = "looping"


class Car(NamedTuple):
    id: str
    cell: Cell
    heading: Heading
    shape: str
    colour: str
    laps: int = 0
    status: Status = Status.RUNNING
    visits: bytes = bytes(len(ALL_CELLS))  # a count for each cell, in the order of ALL_CELLS


@dataclass(frozen=True)
class Plot:
    """A gate asks for its `shape`, `colour` and `laps`; a transform sets them."""

    kind: Kind
    to: Heading | None = None
    shape: str | None = None
    colour: str | None = None
    laps: int | None = None
    fail: Fail = Fail.BLOCK
    otherwise: Heading | None = None
    target: Cell | None = None

    def lets_through(self, car: Car) -> bool:
        return (
            self.shape in (None, car.shape)
            and self.colour in (None, car.colour)
            and car.laps >= (self.laps or 0)
        )

    @cached_property
    def questions(self) -> tuple[str, ...]:
        """What the trio is asked when a car arrives."""
        if self.kind is Kind.TRANSFORM:
            return tuple(name for name in ("shape", "colour") if getattr(self, name))
        if self.kind in (Kind.GATE, Kind.EXIT_GATE):
            return ("gate", "way")
        return ("laps",) if self.kind is Kind.LAP_COUNTER else ()


GRASS = "."
ROADS = {symbol: Plot(Kind.ROAD) for symbol in "-|+"} | {
    symbol: Plot(Kind.ROAD, to=heading) for symbol, heading in zip("^>v<", Heading, strict=True)
}


@dataclass(frozen=True)
class Track:
    symbols: Mapping[Cell, str]  # the map, without its grass
    legend: Mapping[str, Plot]  # what each symbol stands for, roads too
    cars: tuple[Car, ...]
    max_visits: int

    @cached_property
    def plots(self) -> dict[Cell, Plot]:
        return {cell: self.legend[symbol] for cell, symbol in self.symbols.items()}
