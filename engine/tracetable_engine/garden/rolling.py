"""What a car does between questions: it rolls, cell by cell, until a plot asks something."""

from typing import NamedTuple

from tracetable_engine.board import SIDE, Cell
from tracetable_engine.garden.track import Car, Kind, Status, Track


class Roll(NamedTuple):
    cars: tuple[Car, ...]
    ticks: tuple[tuple[tuple[Cell, ...], ...], ...]  # for each car and tick, the cells it entered
    halted: tuple[int, ...]  # the cars that are on a plot that asks


def roll(track: Track, start: tuple[Car, ...]) -> Roll:
    """Move every running car a tick at a time, until one must be asked about or none is left."""
    cars = list(start)
    ticks: list[list[tuple[Cell, ...]]] = [[] for _ in cars]
    halted: list[int] = []
    while not halted and (running := [n for n, c in enumerate(cars) if c.status is Status.RUNNING]):
        for n in running:
            cars[n], entered = _tick(track, cars[n])
            ticks[n].append(entered)
            if cars[n].status is Status.RUNNING and track.plots[cars[n].cell].questions:
                halted.append(n)
    return Roll(tuple(cars), tuple(map(tuple, ticks)), tuple(halted))


def _tick(track: Track, car: Car) -> tuple[Car, tuple[Cell, ...]]:
    cell, heading, status = car.cell, car.heading, Status.RUNNING
    visits = bytearray(car.visits)
    entered: list[Cell] = []
    ahead = cell.neighbour(heading)
    if ahead not in track.plots:
        return car._replace(status=Status.LOST), ()
    while ahead:  # more than once only through a teleport
        cell, plot = ahead, track.plots[ahead]
        entered.append(cell)
        visits[place := cell.row * SIDE + cell.column] += 1
        if visits[place] > track.max_visits:
            status = Status.LOOPING
            break
        if plot.kind is Kind.FINISH:
            status = Status.FINISHED
        if "way" not in plot.questions:  # at a gate, the trio says which way
            heading = plot.to or heading
        ahead = plot.target
    moved = Car(car.id, cell, heading, car.shape, car.colour, car.laps, status, bytes(visits))
    return moved, tuple(entered)
