"""What a car does between questions: it rolls, cell by cell, until a plot asks something."""

from typing import NamedTuple

from tracetable_engine.board import SIDE, Cell
from tracetable_engine.garden.track import Car, Kind, Plot, Status, Track


class Roll(NamedTuple):
    cars: tuple[Car, ...]
    ticks: tuple[tuple[tuple[Cell, ...], ...], ...]  # for each car and tick, the cells it entered
    halted: tuple[int, ...]  # the cars that are on a plot that asks


def roll(track: Track, start: tuple[Car, ...]) -> Roll:
    """Move every running car a tick at a time, until one must be asked about or none is left."""
    cars = list(start)
    ticks: list[list[tuple[Cell, ...]]] = [[] for _ in cars]
    halted: list[int] = []
    rolling = [n for n, car in enumerate(cars) if car.status is Status.RUNNING]
    rolling = rolling[:1] if track.one_at_a_time else rolling
    while not halted and (running := [n for n in rolling if cars[n].status is Status.RUNNING]):
        for n in running:
            cars[n], entered = _tick(track, cars[n])
            ticks[n].append(entered)
            if cars[n].status is Status.RUNNING and track.plots[cars[n].cell].questions:
                halted.append(n)
    return Roll(tuple(cars), tuple(map(tuple, ticks)), tuple(halted))


def _tick(track: Track, car: Car) -> tuple[Car, tuple[Cell, ...]]:
    ahead = cell_ahead(track, car)
    if not ahead:
        return car._replace(status=Status.LOST), ()
    entered: list[Cell] = []
    while ahead and car.status is Status.RUNNING:  # more than once only through a teleport
        plot = track.plots[ahead]
        entered.append(ahead)
        car, ahead = enter(car, ahead, plot, track.max_visits), plot.target
    return car, tuple(entered)


def cell_ahead(track: Track, car: Car) -> Cell | None:
    """Return the cell that the car faces, or None if that is grass or off the board."""
    ahead = car.cell.neighbour(car.heading)
    return ahead if ahead in track.plots else None


def enter(car: Car, cell: Cell, plot: Plot, max_visits: int) -> Car:
    """Return the car on this cell, before any of its plot's questions is asked."""
    heading, status, visits = car.heading, Status.RUNNING, bytearray(car.visits)
    visits[place := cell.row * SIDE + cell.column] += 1
    if visits[place] > max_visits:
        status = Status.LOOPING
    else:
        if plot.kind is Kind.FINISH:
            status = Status.FINISHED
        if "way" not in plot.questions:  # at a gate, the trio says which way
            heading = plot.to or heading
    return Car(car.id, cell, heading, car.shape, car.colour, car.laps, status, bytes(visits))
