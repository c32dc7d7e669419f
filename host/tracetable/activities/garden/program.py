"""A garden as code: drive to the next tile, do what it says, and drive on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tracetable.activities.common.code import palette as p
from tracetable.activities.common.code import walking
from tracetable.activities.common.code.tree import (
    Block,
    OwnBlock,
    Program,
    ReplayMoment,
    Stage,
    Word,
)
from tracetable.activities.common.pictures import Icon
from tracetable.activities.common.words import WAYS
from tracetable.activities.garden import driving, names
from tracetable.activities.garden.driving import COLOUR, LAPS, SHAPE, SQUARE, STATUS
from tracetable.language.messages import pgettext
from tracetable_engine.activity import by_the_rules
from tracetable_engine.board import Cell, Heading
from tracetable_engine.garden import rules
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.track import COLOURS, SHAPES, Car, Fail, Kind, Plot, Status, Track

RACE = pgettext("a block of our own", "race")
TURN_ROUND = OwnBlock(pgettext("a block of our own", "turn round"), [walking.turn("right", 180)])
WRITE_DOWN = OwnBlock(
    pgettext("a block of our own", "add the car to the result"), [p.print_(LAPS, COLOUR, SHAPE)]
)
NOTES = {
    Kind.LAP_COUNTER: names.PLOTS[Kind.LAP_COUNTER],
    Kind.TRANSFORM: pgettext("on a tile", "change"),
    Kind.GATE: pgettext("a comment in code", "gate"),
    Kind.EXIT_GATE: pgettext("a comment in code", "exit gate"),
}


def program(track: Track) -> Program:
    cars = [_put(track, car).named(f"car {n}") for n, car in enumerate(track.cars)]
    if cars[1:]:
        race = OwnBlock(RACE, _race(track))
        each = [block for car in cars for block in (car, p.call(race, "race(car)"))]
        scripts = [p.define(race, "race(car)"), p.when_flag_clicked(*each)]
    else:
        scripts = [p.when_flag_clicked(*cars, *_race(track))]
    first = track.cars[0]
    looks = [first, *(first._replace(colour=c, shape=s) for c in COLOURS for s in SHAPES)]
    stage = Stage(
        board=rules.start(track),
        sprite=pgettext("a sprite", "Car"),
        costumes={car.look: Icon("garden", "sprout", (car,)) for car in looks},
        stands_on=first.cell,
        watched=[LAPS, STATUS],
        plain=False,
    )
    return Program(scripts, stage, partial(_replay, track), driving.in_python(track))


def _put(track: Track, car: Car) -> Block:
    return p.call(
        driving.put_car(track),
        f'car = Car("{car.colour}", "{car.shape}", "{car.cell}", "{car.heading}")',
        colour=_colour(car.colour),
        shape=_shape(car.shape),
        square=str(car.cell),
        way=_way(car.heading),
    )


def _race(track: Track) -> list[Block]:
    drive = driving.drive(track)
    tiles = [_tile(cell, track.plots[cell]) for cell in _as_they_are_met(track)]
    going_on = p.while_(p.compare(STATUS, "==", driving.DRIVING), *tiles, drive.named("drive on"))
    result = p.call(WRITE_DOWN, WRITE_DOWN.body[0].python).named("print")
    ending = p.if_(p.compare(STATUS, "==", driving.FINISHED), [result]).named("ended")
    return [drive.named("set off"), *([going_on] if tiles else []), ending]


def _as_they_are_met(track: Track) -> list[Cell]:
    met = [cell for car in rules.key(track)["cars"] for cell in car["path"]]
    met += map(str, track.plots)
    return sorted(driving.tiles(track), key=lambda cell: met.index(str(cell)))


def _tile(cell: Cell, plot: Plot) -> Block:
    if plot.kind is Kind.LAP_COUNTER:
        does = [p.change(LAPS, 1).named(f"{cell} laps")]
    elif plot.kind is Kind.TRANSFORM:
        does = [p.set_(SHAPE, _shape(plot.shape)).named(f"{cell} shape")] if plot.shape else []
        does += (
            [p.set_(COLOUR, _colour(plot.colour)).named(f"{cell} colour")] if plot.colour else []
        )
    else:
        does = _gate(cell, plot)
    return p.if_(p.compare(SQUARE, "==", str(cell)), does).named(str(cell)).noting(NOTES[plot.kind])


def _gate(cell: Cell, gate: Plot) -> list[Block]:
    tests = [p.compare(SHAPE, "==", _shape(gate.shape))] if gate.shape else []
    tests += [p.compare(COLOUR, "==", _colour(gate.colour))] if gate.colour else []
    tests += [p.at_least(LAPS, gate.laps)] if gate.laps else []
    if_let_through = [_face(gate.to).named(f"{cell} pass")] if gate.to else []
    if not tests:
        return if_let_through
    if gate.otherwise:
        if_refused = _face(gate.otherwise)
    elif gate.fail is Fail.BOUNCE:
        if_refused = p.call(TURN_ROUND, "car.turn_round()")
    else:
        if_refused = p.set_(STATUS, driving.STOPPED)
    decision = p.if_(p.all_of(*tests), if_let_through, [if_refused.named(f"{cell} fail")])
    return [decision.named(f"{cell} gate")]


def _face(heading: Heading) -> Block:
    return p.call(walking.FACE, f'car.heading = "{heading}"', way=_way(heading))


def _way(heading: Heading) -> Word:
    return Word(heading.value, WAYS[heading])


def _shape(shape: str) -> Word:
    return Word(shape, names.SHAPES[shape])


def _colour(colour: str) -> Word:
    return Word(colour, names.COLOURS[colour])


def _replay(track: Track) -> Iterator[ReplayMoment]:
    """The run, one car at a time as in the code. No car affects another, so it ends the same."""
    cars = track.cars
    for number in range(len(cars)):
        for moment in _one_car(track, number):
            state = _among(cars, number, moment.state)
            yield moment._replace(state=state)
        cars = state.cars


def _one_car(track: Track, number: int) -> Iterator[ReplayMoment]:
    start = drive = Drive(track, (track.cars[number],))
    yield ReplayMoment(f"car {number}", start)
    for question, drive in by_the_rules(start, rules.ask, rules.answer):
        car = drive.cars[0]
        if question.name == "drive":
            yield ReplayMoment("set off" if question.step == 1 else "drive on", drive, question)
            continue
        yield ReplayMoment(_line_at(car, track.plots[car.cell], question.name), drive, question)
        if car.status is Status.WITHERED:
            yield ReplayMoment(f"{car.cell} fail", drive)
    car = drive.cars[0]
    yield ReplayMoment("ended", drive)
    if car.status is Status.FINISHED:
        yield ReplayMoment("print", drive, prints=f"{car.laps} {car.look}")


def _line_at(car: Car, plot: Plot, asked: str) -> str:
    """The code's line for a question. If a gate has no such line, the one above stays lit."""
    if asked == "way" and not plot.lets_through(car):
        return f"{car.cell} fail"
    if asked == "way" and plot.to:
        return f"{car.cell} pass"
    if asked in ("gate", "way"):
        return f"{car.cell} gate" if plot.shape or plot.colour or plot.laps else str(car.cell)
    return f"{car.cell} {asked}"


def _among(cars: tuple[Car, ...], number: int, alone: Drive) -> Drive:
    """One car's drive, with the others standing where they are."""
    cars = (*cars[:number], alone.cars[0], *cars[number + 1 :])
    drive = replace(alone, cars=cars, waiting=tuple((number, asked) for _, asked in alone.waiting))
    if not alone.trails:
        return drive
    trails, entered = [(car.cell,) for car in cars], [() for _ in cars]
    return replace(
        drive,
        trails=(*trails[:number], *alone.trails, *trails[number + 1 :]),
        entered=(*entered[:number], *alone.entered, *entered[number + 1 :]),
    )
