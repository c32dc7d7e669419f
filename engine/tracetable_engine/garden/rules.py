"""A drive: the driver says go, the cars roll, and the plots that they reach ask questions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress

from tracetable_engine.activity import Json, Question, by_the_rules
from tracetable_engine.board import HEADINGS, SIDE, Cell, Heading, Origin
from tracetable_engine.garden.rolling import roll
from tracetable_engine.garden.track import COLOURS, SHAPES, Car, Fail, Plot, Status, Track

Answering = Callable[[str, Plot, Car, bool], str]  # as `right_answer` does
VERDICTS = ("pass", "fail")
ASKED = {  # each question's role and choices, but for "laps", whose choices vary
    "gate": ("reader", VERDICTS),
    "way": ("driver", HEADINGS),
    "shape": ("keeper", SHAPES),
    "colour": ("keeper", COLOURS),
}


@dataclass(frozen=True)
class Build:
    """How far a trio has got with laying a puzzle out."""

    plan: Track  # with its slots open
    layout: tuple[str, ...] = ()
    filled: int = 0  # in this round; after a miss the later slots keep their tiles meanwhile
    misses: int = 0
    layout_before: tuple[str, ...] = ()  # the latest tile was chosen
    picking: bool = False  # which laid tile to change
    alone: bool = False  # only this slot is being changed, and the others stay
    missed: tuple[Car, ...] = ()  # how the cars ended, if they missed the goal with this layout

    @property
    def slot(self) -> Cell | None:
        """The slot to fill now."""
        is_open = self.filled < len(self.plan.slots) and not self.picking
        return self.plan.slots[self.filled] if is_open else None

    @property
    def laid(self) -> dict[str, Cell]:
        """The slots that have tiles, by name."""
        return {str(slot): slot for slot in self.plan.slots[: len(self.layout)]}


@dataclass(frozen=True)
class Drive:
    track: Track
    cars: tuple[Car, ...]
    step: int = 1  # one for setting off, and one more for each plot that asks
    waiting: tuple[tuple[int, str], ...] = ()  # the questions to come, each with its car's number
    let_through: bool = False  # what the trio said at the latest gate
    trails: tuple[tuple[Cell, ...], ...] = ()  # just after a roll: each car's cell at each tick
    entered: tuple[tuple[Cell, ...], ...] = ()  # the same with every teleport, for the key
    build: Build | None = None
    first_step: int = 1  # of this drive; a puzzle's tiles and earlier drives come before it

    @property
    def plan(self) -> Track:
        """The track as the lesson has it, with any slots open."""
        return self.build.plan if self.build else self.track

    @property
    def parked(self) -> bool:
        """Whether the cars have yet to set off."""
        return self.step == self.first_step and not self.trails

    @property
    def over(self) -> bool:
        """Whether every car has ended. Cars that take turns also stop when one misses its goal."""
        ended = [car.status is not Status.RUNNING for car in self.cars]
        judged = compress(zip(self.track.goals, self.cars, strict=False), ended)
        return all(ended) or (self.track.one_at_a_time and any(g.unmet(car) for g, car in judged))

    @property
    def turn(self) -> int:
        """The number of the car that is driving, if they take turns, and otherwise 0."""
        running = (n for n, car in enumerate(self.cars) if car.status is Status.RUNNING)
        return next(running, 0) if self.track.one_at_a_time else 0

    @property
    def counted_car(self) -> Car:
        """The car whose laps the board shows: the one asked about, just arrived, or yet to go."""
        arrived = [car for car, trail in zip(self.cars, self.trails, strict=False) if trail[1:]]
        running = [car for car in self.cars if car.status is Status.RUNNING]
        in_turn = arrived if self.track.one_at_a_time else []
        return self.asked_about or [*in_turn, *running, *self.cars][0]

    @property
    def asked_about(self) -> Car | None:
        return self.cars[self.waiting[0][0]] if self.waiting else None


def start(track: Track) -> Drive:
    return Drive(track, track.cars)


def ask(drive: Drive) -> Question | None:
    car, line = drive.asked_about, drive.step - drive.first_step
    if car is None:
        go = Question(drive.step, "driver", "drive", ("go",), "go", leg=drive.turn, line=line + 1)
        return None if drive.over else go
    plot, name = drive.track.plots[car.cell], drive.waiting[0][1]
    about = {"car": car.id, "cell": str(car.cell), "look": car.look}
    role, choices = ASKED.get(name) or ("keeper", lap_choices(car.laps))
    right = right_answer(name, plot, car, drive.let_through)
    origins: dict[str, Origin] = {"way": car.heading, "laps": car.laps}
    return Question(
        drive.step,
        role,
        name,
        choices,
        right,
        about,
        drive.turn,
        line=line,
        origin=origins.get(name),
    )


def right_answer(name: str, plot: Plot, car: Car, let_through: bool) -> str:
    match name:
        case "gate":
            return "pass" if plot.lets_through(car) else "fail"
        case "way":
            return way_out(plot, car, let_through)
        case "shape":
            return plot.shape or car.shape
        case "colour":
            return plot.colour or car.colour
    return str(car.laps + 1)


def way_out(gate: Plot, car: Car, let_through: bool) -> Heading:
    if let_through:
        return gate.to or car.heading
    return gate.otherwise or car.heading.turned(2)


def lap_choices(laps: int) -> tuple[str, ...]:
    """Return the lap choices: 1 to 7, or the two rows of seven that reach past this lap."""
    top = (laps // SIDE + 1) * SIDE
    return tuple(str(n) for n in range(max(0, top - 2 * SIDE) + 1, top + 1))


def answer(drive: Drive, choice: str) -> Drive:
    if not drive.waiting:
        return _set_off(drive)
    (number, name), waiting = drive.waiting[0], drive.waiting[1:]
    car = drive.cars[number]
    car = _after_answer(name, drive.track.plots[car.cell], car, choice)
    if car.status is Status.WITHERED:
        waiting = waiting[1:]  # nobody is asked its way out
    cars = (*drive.cars[:number], car, *drive.cars[number + 1 :])
    another_car = bool(waiting) and waiting[0][0] != number
    step = drive.step + another_car
    moved_on = replace(drive, cars=cars, step=step, waiting=waiting, let_through=choice == "pass")
    return replace(moved_on, trails=(), entered=())


def _after_answer(name: str, plot: Plot, car: Car, choice: str) -> Car:
    match name:
        case "gate" if choice == "fail" and plot.fail is Fail.BLOCK:
            return car._replace(status=Status.WITHERED)
        case "way":
            return car._replace(heading=Heading(choice))
        case "shape":
            return car._replace(shape=choice)
        case "colour":
            return car._replace(colour=choice)
        case "laps":
            return car._replace(laps=int(choice))
    return car


def answered(car: Car, plot: Plot, answer_to: Answering = right_answer) -> Car:
    """Return a car that has just entered this plot, once each of its questions is answered."""
    choice = ""
    for name in plot.questions:
        if car.status is Status.RUNNING:
            choice = answer_to(name, plot, car, choice == "pass")
            car = _after_answer(name, plot, car, choice)
    return car


def _set_off(drive: Drive) -> Drive:
    cars, ticks, halted = roll(drive.track, drive.cars)
    plots = drive.track.plots
    return replace(
        drive,
        cars=cars,
        step=drive.step + bool(halted),
        waiting=tuple((n, name) for n in halted for name in plots[cars[n].cell].questions),
        trails=tuple(
            (before.cell, *(tick[-1] for tick in car_ticks if tick))
            for before, car_ticks in zip(drive.cars, ticks, strict=True)
        ),
        entered=tuple(tuple(cell for tick in car_ticks for cell in tick) for car_ticks in ticks),
    )


def describe(drive: Drive) -> Json:
    return {
        "cars": [
            {
                "id": car.id,
                "status": car.status.value,
                "cell": str(car.cell),
                "heading": car.heading.value,
                "shape": car.shape,
                "colour": car.colour,
                "laps": car.laps,
            }
            for car in drive.cars
        ]
    }


def key(track: Track) -> Json:
    drive = start(track)
    paths: list[list[str]] = [[] for _ in track.cars]
    for _, drive in by_the_rules(start(track), ask, answer):
        for path, entered in zip(paths, drive.entered, strict=False):
            path += map(str, entered)
    cars = describe(drive)["cars"]
    for car, path in zip(cars, paths, strict=True):
        del car["heading"]
        car["path"] = path
    return {"cars": cars}
