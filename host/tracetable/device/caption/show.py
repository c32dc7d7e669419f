"""The caption of one table, as time passes. Time is passed in."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tracetable.device.caption.content import Caption, caption_of, interlude_caption, with_a_hint
from tracetable.device.caption.pages import pages
from tracetable.language.language import Language
from tracetable.table.ignored import Ignored
from tracetable.table.interlude import Interlude
from tracetable.table.table import Change, Table
from tracetable_hardware.screen import Dots, Glow

REASON_SECONDS = 3
FIRST_PAGE, BOTH_PAGES = 6, 11  # seconds
TURNS_TO_THINK = 3  # of the pages, before a hint is offered unasked
DIM_AFTER, OFF_AFTER = 3 * 60, 20 * 60  # seconds with no press; an OLED wears where it is lit


class Showing(NamedTuple):
    draw: Callable[[], Dots]  # it touches no table, so any thread may call it
    glow: Glow
    seconds: float | None  # until it next changes by itself


class CaptionShow:
    def __init__(self, table: Table, now: float) -> None:
        self._table, self._since = table, now
        self._interlude = Interlude(table)
        self._ignored: Ignored | None = None

    def changed(self, change: Change, now: float) -> None:
        self._interlude.changed(change, now)
        self._ignored, self._since = change.ignored, now

    def at(self, now: float) -> Showing:
        idle = now - self._since
        if state := self._interlude.state(now):
            caption = interlude_caption(self._table.game.lesson, state)
            return Showing(self._drawing(caption), Glow.BRIGHT, self._interlude.seconds_left(now))
        if self._ignored and idle < REASON_SECONDS:
            caption = caption_of(self._table, self._ignored)
            return Showing(self._drawing(caption), Glow.BRIGHT, REASON_SECONDS - idle)
        (turn, into), caption = divmod(idle, BOTH_PAGES), caption_of(self._table)
        if turn >= TURNS_TO_THINK:
            caption = with_a_hint(caption, self._table, int(turn) - TURNS_TO_THINK)
        drawing = self._drawing(caption, last_page=into >= FIRST_PAGE)
        if idle >= OFF_AFTER:
            return Showing(drawing, Glow.OFF, None)
        turns_at = FIRST_PAGE if into < FIRST_PAGE else BOTH_PAGES
        return Showing(drawing, Glow.BRIGHT if idle < DIM_AFTER else Glow.DIM, turns_at - into)

    def _drawing(self, caption: Caption, *, last_page: bool = False) -> Callable[[], Dots]:
        return partial(_draw, caption, self._table.language, -1 if last_page else 0)


def _draw(caption: Caption, language: Language, page: int) -> Dots:
    from tracetable.device.caption.dots import dots

    return dots(pages(caption, language)[page])
