"""What a garden is made of: plots, and the cars that drive over them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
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
    SLOT = "slot"  # where a puzzle's tile goes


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

    @property
    def look(self) -> str:
        return f"{self.colour} {self.shape}"


@dataclass(frozen=True)
class Plot:
    """What lies on one cell. A gate tests `shape`, `colour` and `laps`; a transform sets them."""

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


GRASS, SLOT = ".", "?"
ROADS = {symbol: Plot(Kind.ROAD) for symbol in "-|+"} | {
    symbol: Plot(Kind.ROAD, to=heading) for symbol, heading in zip("^>v<", Heading, strict=True)
}


@dataclass(frozen=True)
class Goal:
    """How one car of a puzzle should end."""

    status: Status = Status.FINISHED
    cell: Cell | None = None
    shape: str | None = None
    colour: str | None = None
    laps: int | None = None

    def unmet(self, car: Car) -> list[str]:
        """Return the names of the parts of this goal that the car does not meet."""
        return [name for name, want in vars(self).items() if want not in (None, getattr(car, name))]


@dataclass(frozen=True)
class Track:
    symbols: Mapping[Cell, str]  # the map, without its grass
    legend: Mapping[str, Plot]  # what each symbol stands for, roads too
    cars: tuple[Car, ...]
    max_visits: int
    tray: tuple[str, ...] = ()
    goals: tuple[Goal, ...] = ()  # in a puzzle, one for each car
    spare: tuple[str, ...] = ()  # in Mend and Make, every tile that there is, laid or not
    ground: frozenset[Cell] = frozenset()  # where a track that is being made may yet go
    one_at_a_time: bool = field(default=False, compare=False)  # each car drives to its end in turn

    def __hash__(self) -> int:
        return hash((self.cars, self.tray))

    @cached_property
    def plots(self) -> dict[Cell, Plot]:
        return {cell: self.legend[symbol] for cell, symbol in self.symbols.items()}

    @cached_property
    def slots(self) -> tuple[Cell, ...]:
        """The slots' cells, in the order in which the map is read."""
        cells = (cell for cell, plot in self.plots.items() if plot.kind is Kind.SLOT)
        return tuple(sorted(cells, key=lambda cell: (-cell.row, cell.column)))

    @cached_property
    def teleports(self) -> set[Cell]:
        return {cell for cell, plot in self.plots.items() if plot.target}

    def with_layout(self, layout: tuple[str, ...]) -> "Track":
        """The track with these tiles in its first slots."""
        return replace(
            self, symbols={**self.symbols, **dict(zip(self.slots, layout, strict=False))}
        )

    def goal_is_met(self, cars: tuple[Car, ...]) -> bool:
        return not any(goal.unmet(car) for goal, car in zip(self.goals, cars, strict=True))
