"""A real caption. It has a thread of its own, so the lights never wait for it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Protocol

from tracetable_hardware.profile import OledChip
from tracetable_hardware.screen import HEIGHT, WIDTH, Dots, Glow

log = logging.getLogger(__name__)

BLANK: Dots = bytes(WIDTH * HEIGHT // 8)
AGAIN_EVERY = 3.0  # seconds; a display cannot say that it has been unplugged, or is back
CLOSING = 1.0  # the seconds that it is given to go blank

OnTrouble = Callable[[str | None], object]
"""Hears how the first picture went, and then each time that trouble begins or ends."""


class CaptionError(Exception):
    """The display took no picture. The message gives the cause and the mend."""


class Bus(Protocol):
    def send(self, writes: list[bytes], on_stuck: Callable[[str], None]) -> None:
        """Waits until all are written. If that may be never, `on_stuck` is told why meanwhile."""


class Display:
    def __init__(self, caption: OledChip, bus: Bus, on_trouble: OnTrouble) -> None:
        self._caption, self._bus, self._on_trouble = caption, bus, on_trouble
        self._thread = threading.Thread(target=self._work, name="caption", daemon=True)
        self._news = threading.Condition()
        self._latest: tuple[Callable[[], Dots], Glow] | None = None
        self._closing = False
        self._working: bool | None = None

    def open(self) -> None:
        """Call it once the lights are lit: loading luma would slow them. Safe to call twice."""
        with self._news:
            if self._thread.ident is None:
                self._thread.start()

    def show(self, draw: Callable[[], Dots], glow: Glow) -> None:
        with self._news:
            self._latest = draw, glow
            self._news.notify()

    def close(self) -> None:
        """Blanks the display, or leaves a stuck one behind. No trouble is told after this."""
        with self._news:
            again, self._closing = self._closing, True
            self._news.notify()
        if self._thread.is_alive() and not again:
            self._thread.join(CLOSING)

    def _work(self) -> None:
        try:
            from tracetable_hardware.oled import oled_for
        except ImportError as error:
            mend = "Install TraceTable again, with `sudo scripts/install` on a Pi."
            self._tell(f"The caption's library cannot be loaded ({error}). {mend}")
            return
        oled = oled_for(self._caption)
        for dots, glow in self._pictures():
            try:
                self._bus.send(oled.writes(dots, glow), self._tell)
            except CaptionError as error:
                self._tell(str(error))
            else:
                self._tell(None)
        with suppress(CaptionError):
            self._bus.send(oled.writes(BLANK, Glow.OFF), self._tell)

    def _pictures(self) -> Iterator[tuple[Dots, Glow]]:
        """Each new picture, and the same one again when it is due, until closing."""
        picture, due = (BLANK, Glow.OFF), -inf
        while True:
            with self._news:
                self._news.wait_for(
                    lambda: self._latest or self._closing, max(0, due - monotonic())
                )
                if self._closing:
                    return
                latest, self._latest = self._latest, None
            before, picture = picture, _drawn(*latest) if latest else picture
            if picture != before or monotonic() >= due:
                yield picture
                due = monotonic() + AGAIN_EVERY

    def _tell(self, trouble: str | None) -> None:
        """One spell of trouble is told once, even if its cause changes."""
        with self._news:
            if not self._closing and self._working != (trouble is None):
                self._working = trouble is None
                self._on_trouble(trouble)


def _drawn(draw: Callable[[], Dots], glow: Glow) -> tuple[Dots, Glow]:
    try:
        return BLANK if glow is Glow.OFF else draw(), glow
    except Exception:  # one picture's fault must not end the thread, or leave an old question up
        log.exception("The caption could not be drawn.")
        return BLANK, glow
