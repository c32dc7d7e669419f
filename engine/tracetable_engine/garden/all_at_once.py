"""Drives one car through every arrangement of a puzzle at once.

These are the rules of `rolling` and `rules` again, said of sets. Arrangements move together for as
long as the car is in the same place, and each drops out when its drive ends. So the work depends on
the length of the longest drive, and hardly at all on the number of arrangements.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from operator import or_

from tracetable_engine.board import Cell, Heading
from tracetable_engine.garden.arrangements import Tally, Ways
from tracetable_engine.garden.track import Car, Fail, Goal, Kind, Plot, Status

Plots = Mapping[Cell, list[tuple[Plot, Ways]]]  # what each cell may be, and in which arrangements
Facing = dict[Heading, Ways]


class Drives:
    def __init__(self, plots: Plots, max_visits: int, car: Car, ways: Ways) -> None:
        self._plots, self._max_visits = plots, max_visits
        self._shapes, self._colours, self._laps = {car.shape: ways}, {car.colour: ways}, Tally()
        self._visits = defaultdict[Cell, Tally](Tally)
        self.endings = defaultdict[tuple[Status, Cell], Ways](int)
        self._entering: dict[Cell, Facing] = {}
        self._leave(car.cell, car.heading, ways)

    @property
    def over(self) -> bool:
        return not self._entering

    def meeting(self, goal: Goal) -> Ways:
        ended_well = (
            ways
            for (status, cell), ways in self.endings.items()
            if status is goal.status and goal.cell in (None, cell)
        )
        ways = self._looking_like(goal, reduce(or_, ended_well, 0))
        return ways if goal.laps is None else self._laps.exactly(goal.laps, ways)

    def step(self) -> None:
        """In each arrangement that is left, the car enters one cell."""
        entering, self._entering = self._entering, {}
        lapping = 0
        for cell, facing in entering.items():
            here = reduce(or_, facing.values())
            self._visits[cell].add_one(here)
            if looping := self._visits[cell].at_least(self._max_visits + 1, here):
                self._end(cell, Status.LOOPING, looping)
                here ^= looping
            for plot, laid in self._plots[cell]:
                if ways := here & laid:
                    self._act(cell, plot, ways, facing)
                    if plot.kind is Kind.LAP_COUNTER:
                        lapping |= ways
        self._laps.add_one(lapping)

    def _act(self, cell: Cell, plot: Plot, ways: Ways, facing: Facing) -> None:
        match plot.kind:
            case Kind.FINISH:
                self._end(cell, Status.FINISHED, ways)
                return
            case Kind.TRANSFORM:
                _change(self._shapes, plot.shape, ways)
                _change(self._colours, plot.colour, ways)
            case Kind.GATE | Kind.EXIT_GATE:
                passing = self._laps.at_least(plot.laps or 0, self._looking_like(plot, ways))
                self._turn_away(cell, plot, ways ^ passing, facing)
                ways = passing
        for heading, going in _headings(plot.to, ways, facing):
            if plot.target:
                self._enter(plot.target, heading, going)
            else:
                self._leave(cell, heading, going)

    def _turn_away(self, cell: Cell, gate: Plot, ways: Ways, facing: Facing) -> None:
        if gate.fail is Fail.BLOCK:
            self._end(cell, Status.WITHERED, ways)
            return
        for heading, going in _headings(gate.otherwise, ways, facing):
            self._leave(cell, gate.otherwise or heading.turned(2), going)

    def _looking_like(self, wanted: Plot | Goal, ways: Ways) -> Ways:
        for look, its in ((self._shapes, wanted.shape), (self._colours, wanted.colour)):
            if its:
                ways &= look.get(its, 0)
        return ways

    def _leave(self, cell: Cell, heading: Heading, ways: Ways) -> None:
        if (ahead := cell.neighbour(heading)) and ahead in self._plots:
            self._enter(ahead, heading, ways)
        else:
            self._end(cell, Status.LOST, ways)

    def _enter(self, cell: Cell, heading: Heading, ways: Ways) -> None:
        facing = self._entering.setdefault(cell, {})
        facing[heading] = facing[heading] | ways if heading in facing else ways

    def _end(self, cell: Cell, status: Status, ways: Ways) -> None:
        if ways:
            self.endings[status, cell] |= ways


def _headings(to: Heading | None, ways: Ways, facing: Facing) -> list[tuple[Heading, Ways]]:
    """Which way the car faces in these arrangements: `to`, or else as it came in."""
    parts = [(to, ways)] if to else [(heading, ways & its) for heading, its in facing.items()]
    return [(heading, its) for heading, its in parts if its]


def _change(look: dict[str, Ways], new: str | None, ways: Ways) -> None:
    if new and (changing := ways ^ (ways & look.setdefault(new, 0))):
        for name, its in look.items():
            look[name] = its | changing if name == new else its ^ (its & changing)
