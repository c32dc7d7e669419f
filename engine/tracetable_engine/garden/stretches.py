"""Drives cars to their ends by the ordinary rules, on a track whose open cells vary between runs.

A stretch runs from one open cell up to the next. A search drives the same stretches over and over,
so each is driven once and remembered, with the visits that it adds.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracetable_engine.board import ALL_CELLS, CELLS, Cell
from tracetable_engine.garden.rolling import cell_ahead, enter
from tracetable_engine.garden.rules import answered
from tracetable_engine.garden.track import Car, Status, Track
from tracetable_engine.search import Chosen

REMEMBERED = 100_000  # stretches, of about 500 bytes each
# Visits are packed into one int, a byte to a cell, so that one addition counts a whole stretch.
NO_VISITS = bytes(len(ALL_CELLS))
EACH_CELL = int.from_bytes(b"\x01" * len(ALL_CELLS))
TOP_BITS = 128 * EACH_CELL


class Stretch(NamedTuple):
    car: Car  # at the end of the stretch, with its visits cleared
    ahead: str  # the open cell that it comes to next, or "" if its drive is over
    visits: int  # packed


class Miss(NamedTuple):
    number: int  # of the car, from 0
    car: Car  # as it ended


class Stretches:
    def __init__(self, track: Track, open_cells: Iterable[str]) -> None:
        self._track = track
        self._open = {CELLS[name]: name for name in open_cells}
        self._starts = [self._onward(car, cell_ahead(track, car)) for car in track.cars]
        self._stretch = lru_cache(REMEMBERED)(self._drive)
        # Adding this sets the top bit of any cell that has had too many visits.
        self._headroom = (127 - track.max_visits) * EACH_CELL

    def first_miss(self, tiles: Chosen) -> Miss | None:
        """Return the first car that misses its goal. Cars never meet, so each is driven alone."""
        for number, goal in enumerate(self._track.goals):
            if goal.unmet(car := self._end_of(self._starts[number], tiles)):
                return Miss(number, car)
        return None

    def _end_of(self, start: Stretch, tiles: Chosen) -> Car:
        car, ahead, visits = start
        while ahead:
            tile = tiles[ahead]
            stretch = self._stretch(car, ahead, tile)
            if (visits + stretch.visits + self._headroom) & TOP_BITS:
                # The car stops somewhere on this stretch, and its true visits decide where.
                counted = car._replace(visits=visits.to_bytes(len(NO_VISITS)))
                return self._stretch(counted, ahead, tile).car
            car, ahead, added = stretch
            visits += added
        return car

    def _drive(self, car: Car, open_cell: str, tile: str) -> Stretch:
        return self._onward(*self._cross(car._replace(id=""), CELLS[open_cell], tile))

    def _onward(self, car: Car, ahead: Cell | None) -> Stretch:
        """Drive until the cell ahead is open, or the drive is over."""
        while ahead and ahead not in self._open:
            car, ahead = self._cross(car, ahead, self._track.symbols[ahead])
        status = Status.LOST if not ahead and car.status is Status.RUNNING else car.status
        cleared = car._replace(status=status, visits=NO_VISITS)
        return Stretch(cleared, self._open[ahead] if ahead else "", int.from_bytes(car.visits))

    def _cross(self, car: Car, cell: Cell, symbol: str) -> tuple[Car, Cell | None]:
        """Return the car after one cell, and the cell that it enters next, if any."""
        track, plot = self._track, self._track.legend[symbol]
        car = answered(enter(car, cell, plot, track.max_visits), plot)
        if car.status is not Status.RUNNING:
            return car, None
        return car, plot.target or cell_ahead(track, car)
