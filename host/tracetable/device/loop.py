"""Joins a table to a Panel: presses come in on the event loop, and frames and captions go out.

While a pupil thinks, the frame for each of their buttons is made ready, so a press only sends it.
"""

import asyncio
from collections.abc import Callable
from time import monotonic

from tracetable.device.buttons import PRESSES, meaning, push
from tracetable.device.caption.show import CaptionShow, prepare
from tracetable.device.lights.show import Show
from tracetable.device.pace import Pace
from tracetable.language.language import ENGLISH
from tracetable.table.table import Change, Table, WatcherPriority
from tracetable_engine.interlude import Still
from tracetable_engine.presses import Outcome, Press
from tracetable_hardware.panel import Button, Frame, Panel, PanelError
from tracetable_hardware.screen import Screen

PRECOMPUTE_AFTER = 0.02  # seconds, which leaves the caption and the pages to go first


class PanelLoop:
    """Drives one Panel.

    Open it first and `connect` a table later, since a table is slow to load.
    """

    def __init__(
        self, panel: Panel, on_fault: Callable[[PanelError], object], screen: Screen | None = None
    ) -> None:
        self._panel, self._on_fault, self._screen = panel, on_fault, screen
        self._loop = asyncio.get_running_loop()
        self._next_frame: asyncio.Handle | None = None
        self._next_caption: asyncio.Handle | None = None
        self._next_precompute: asyncio.Handle | None = None
        self._ready: dict[Press, Frame | None] = {}
        self._sent_early: Frame | None = None
        self._show: Show | None = None
        self._pace: Pace | None = None
        self._caption: CaptionShow | None = None
        self._prepared = {ENGLISH}
        panel.open(self._queue_press)

    def connect(self, table: Table, *, lamps: bool, first: bool = True) -> None:
        """Start showing a table.

        With `first`, as for real lights, it hears of changes before all else.
        """
        self._show, self._pace = Show(table, monotonic(), lamps=lamps), Pace(table)
        self._caption = CaptionShow(table, monotonic()) if self._screen else None
        table.watch(self._changed, WatcherPriority.LIGHTS if first else WatcherPriority.ROOM)
        self._draw()
        self._write_soon()
        self._precompute_soon()

    @property
    def interlude(self) -> Still | None:
        """What the lights are lingering on, if they are."""
        return self._show.interlude.still(monotonic()) if self._show else None

    def press(self, button: Button, at: float) -> Outcome:
        if not (self._show and self._pace):
            return Outcome.IGNORED
        table = self._show.table
        press = meaning(table, PRESSES[button], can_choose=self._show.lamps)
        if not self._pace.counts(button, press, at):
            return Outcome.IGNORED
        if ready := self._ready.get(press):
            self._sent_early = self._show.limit.apply(ready, monotonic())
            self._send(self._sent_early)
        return push(table, press)

    def close(self) -> None:
        self.disconnect()
        self._panel.close()

    def disconnect(self) -> None:
        for waiting in filter(None, (self._next_frame, self._next_caption, self._next_precompute)):
            waiting.cancel()
        if self._show:
            self._show.table.unwatch(self._changed)
        self._show = self._pace = self._caption = None

    def _queue_press(self, button: Button) -> None:
        """Send a press to the event loop.

        It is timed here, so that a busy loop cannot turn two presses into a double tap.
        """
        self._loop.call_soon_threadsafe(self.press, button, monotonic())

    def _changed(self, change: Change) -> None:
        if self._show and self._pace:
            now = monotonic()
            self._show.changed(change, now)
            self._draw(now)
            self._pace.changed(change, now)
            self._precompute_soon()
            if self._caption:
                self._caption.changed(change, now)
                self._write_soon()

    def _draw(self, now: float | None = None) -> None:
        if not self._show:
            return
        frame, wait = self._show.frame(now or monotonic())
        if frame != self._sent_early:
            self._send(frame)
        self._sent_early = None
        if self._next_frame:
            self._next_frame.cancel()
        self._next_frame = self._loop.call_later(wait, self._draw) if wait else None

    def _send(self, frame: Frame) -> None:
        try:
            self._panel.show(frame)
        except PanelError as error:
            self._on_fault(error)

    def _precompute_soon(self) -> None:
        self._ready = {}
        if self._next_precompute:
            self._next_precompute.cancel()
        self._next_precompute = self._loop.call_later(PRECOMPUTE_AFTER, self._precompute)

    def _precompute(self) -> None:
        if show := self._show:
            theirs = (press for press in PRESSES.values() if press.seat == show.table.seat_awaited)
            self._ready = {press: show.frame_after(press) for press in theirs}

    def _write_soon(self) -> None:
        """Schedule the caption's redraw for after the journal and the other watchers have run."""
        if self._next_caption:
            self._next_caption.cancel()
        self._next_caption = self._loop.call_soon(self._write)

    def _write(self) -> None:
        if self._caption and self._screen:
            draw, glow, wait = self._caption.at(monotonic())
            self._screen.show(draw, glow)
            self._next_caption = self._loop.call_later(wait, self._write) if wait else None
            self._prepare_languages()

    def _prepare_languages(self) -> None:
        """Load the seats' languages in advance, so the caption is not late when the turn moves."""
        if self._show and (new := set(self._show.table.languages_in_use) - self._prepared):
            self._prepared |= new
            self._loop.run_in_executor(None, prepare, list(new))
