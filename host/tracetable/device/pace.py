"""Filters real presses: it drops a double tap's second, and any that hurries past a result.

A dropped press never reaches the table. It gets no reply, which would replace the reply or the
cheer that the press before it earned. The caller supplies the time.
"""

from math import inf

from tracetable.table.interlude import seconds_for, stills_after
from tracetable.table.table import Change, Table
from tracetable_engine.game import Phase
from tracetable_engine.presses import Action, Press
from tracetable_hardware.panel import Button

DOUBLE_TAP = 0.4  # seconds
RESULT_STAYS = 1.5  # seconds
RESULTS = (Phase.DONE, Phase.REVIEW)


class Pace:
    def __init__(self, table: Table) -> None:
        self._table, self._phase = table, table.phase
        self._stays_until = -inf
        self._latest: dict[Button, tuple[float, bool]] = {}  # when, and whether it moved a choice

    def changed(self, change: Change, now: float) -> None:
        """Start timing a result when it is first seen, even if a tablet brought it about."""
        was, self._phase = self._phase, self._table.phase
        if self._phase not in RESULTS:
            self._stays_until = -inf
        elif self._phase is not was:
            hidden_for = sum(map(seconds_for, stills_after(self._table.game, change)))
            self._stays_until = now + hidden_for + RESULT_STAYS

    def counts(self, button: Button, press: Press, now: float) -> bool:
        """Whether this push of a button counts.

        Ask once for each push. `press` is what the button stands for just now.
        """
        if button is Button.TEACHER:
            return True
        before, moved = self._latest.get(button, (-inf, False))
        moves = self._only_moves_a_choice(press)
        doubled = now - before < DOUBLE_TAP and not (moved and moves)
        self._latest[button] = now, moves and not doubled
        # A hand may go up at any time: the result is still there when it comes down.
        return not doubled and (now >= self._stays_until or press.action is Action.PAUSE)

    def _only_moves_a_choice(self, press: Press) -> bool:
        in_the_menu = self._table.menu is not None and press.action is Action.STEP
        return in_the_menu or press.action in (Action.PREV, Action.NEXT)
