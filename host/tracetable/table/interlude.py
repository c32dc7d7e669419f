"""Times what every view shows between two questions. The caller supplies the time."""

from collections.abc import Sequence
from itertools import accumulate

from tracetable.table.table import Change, Table
from tracetable_engine.events import Happening
from tracetable_engine.game import Game
from tracetable_engine.interlude import Showing, Still

SECONDS = 2.0  # that a result is shown for
SHARES = {
    Showing.PICKS: 1.5,
    Showing.RUNNING: 0.3,
    Showing.UNASKED: 0.6,
    Showing.RESULT: 1,
}  # of that


def stills_after(game: Game, change: Change) -> tuple[Still, ...]:
    """Return what to show after this change, before the next question."""
    return game.interlude if change.events and change.events[-1].kind is Happening.ANSWER else ()


def seconds_for(still: Still) -> float:
    return SECONDS * SHARES[still.showing]


def ends_of(stills: Sequence[Still]) -> list[float]:
    """Return when each still ends, in seconds from when the first is shown."""
    return [*accumulate(map(seconds_for, stills))]


class Interlude:
    """Times a table's interlude.

    The game has already moved on, so a press that changes it counts, and cuts the interlude short.
    """

    def __init__(self, table: Table) -> None:
        self._table, self._timed = table, list[tuple[Still, float]]()

    def changed(self, change: Change, now: float) -> None:
        if not change.ignored:
            stills = stills_after(self._table.game, change)
            self._timed = [*zip(stills, (now + end for end in ends_of(stills)), strict=True)]

    def still(self, now: float) -> Still | None:
        return next((still for still, end in self._timed if now < end), None)

    def seconds_left(self, now: float) -> float:
        """Return how much longer the present still is shown for."""
        return next((end - now for _, end in self._timed if now < end), 0.0)
