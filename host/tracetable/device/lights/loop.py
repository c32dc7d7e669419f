"""Joins a table to a Panel: presses come in on the event loop, and frames go out."""

import asyncio
from collections.abc import Callable
from time import monotonic

from tracetable.device.lights.show import Show
from tracetable.table.table import Change, Table
from tracetable_engine.script import read_press
from tracetable_hardware.panel import Button, Panel, PanelError
from tracetable_hardware.screen import Screen

PRESSES = {button: press for button in Button if (press := read_press(button))}


class PanelLoop:
    """Open the panel first, then `connect` a table: a table may take a moment to load."""

    def __init__(
        self, panel: Panel, on_fault: Callable[[PanelError], object], screen: Screen | None = None
    ) -> None:
        self._panel, self._on_fault, self._screen = panel, on_fault, screen
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._show: Show | None = None
        panel.open(self._hand_over)

    def connect(self, table: Table, *, lamps: bool) -> None:
        self._show = Show(table, monotonic(), lamps=lamps)
        table.watchers.insert(0, self._changed)
        self._draw()

    def close(self) -> None:
        self.disconnect()
        self._panel.close()

    def disconnect(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._show:
            self._show.table.watchers.remove(self._changed)
        self._show = None

    def _hand_over(self, button: Button) -> None:
        self._loop.call_soon_threadsafe(self._pressed, button)

    def _pressed(self, button: Button) -> None:
        if self._show:
            self._show.table.press(PRESSES[button])

    def _changed(self, change: Change) -> None:
        if self._show:
            now = monotonic()
            self._show.changed(change, now)
            self._draw(now)

    def _draw(self, now: float | None = None) -> None:
        if not self._show:
            return
        frame, wait = self._show.frame(now or monotonic())
        try:
            self._panel.show(frame)
        except PanelError as error:
            self._on_fault(error)
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(wait, self._draw) if wait else None
