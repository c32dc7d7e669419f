"""A moment that every view lingers on between two questions. The caller supplies the time."""

from typing import Any

from tracetable.table.table import Change, Table
from tracetable_engine.events import Happening
from tracetable_engine.game import Game

SECONDS = 2.0


def lingers_on(game: Game, change: Change) -> Any:
    """Return the state to linger on after this change, or None."""
    return game.interlude if change.events and change.events[-1].kind is Happening.ANSWER else None


class Interlude:
    """Times a table's interlude.

    The game has already moved on, so a press that changes it counts, and cuts the interlude short.
    """

    def __init__(self, table: Table) -> None:
        self._table, self._state, self._ends = table, None, 0.0

    def changed(self, change: Change, now: float) -> None:
        if not change.ignored:
            self._state, self._ends = lingers_on(self._table.game, change), now + SECONDS

    def state(self, now: float) -> Any:
        return self._state if now < self._ends else None

    def seconds_left(self, now: float) -> float:
        return self._ends - now if self.state(now) else 0.0
