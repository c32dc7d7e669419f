"""A class's visits: marking where each begins, and finding from the marks which one a game was in.

Wall time has no part in either.
"""

import sqlite3
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from tracetable.machine.uptime import uptime
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.records import Mark, class_cut_off
from tracetable.table.table import Change, Table

LONGEST_BREAK = 2 * 60 * 60  # seconds
RULE = (
    "A new visit begins when a class plays after another class, after two hours with no answer, "
    "or after TraceTable has been off, unless a power cut left a game that the class goes on with."
)


class Doorway:
    """Marks a visit at every table of this machine, just before the first answer in it."""

    def __init__(self, journal: Journal, clock: Callable[[], float] = uptime) -> None:
        self._journal, self.clock = journal, clock
        self._tables: dict[str, Table] = {}
        self._visiting: int | None = None
        self._last_answer: float | None = None  # since this start
        with suppress(sqlite3.Error), journal.reading() as db:
            self._visiting = class_cut_off(db)

    def watch(self, number: str, table: Table) -> None:
        self._tables[number] = table
        table.watchers.append(partial(self._note, table))

    def close(self) -> None:
        if self._visiting:
            self._journal.mark(Mark.STOP, self._tables)

    def _note(self, table: Table, change: Change) -> None:
        if not (answers := sum(event.is_answer for event in change.events)):
            return
        sitting, now = table.sitting, self.clock()
        if self._last_answer is None:
            goes_on = sum(event.is_answer for event in sitting.events) > answers
        else:
            goes_on = now - self._last_answer < LONGEST_BREAK
        if not goes_on or sitting.class_number != self._visiting:
            self._journal.mark(Mark.VISIT, self._tables)
        self._visiting, self._last_answer = sitting.class_number, now


def visits_of(marks: Mapping[str, list[int]], ends: Iterable[tuple[str, int]]) -> dict[int, int]:
    """The visit, from 1, of each stretch of play, given as its table and its last record's id.

    The table with the most marks keeps time, so one that missed a visit does not fall behind.
    Records that came late go back as far as their own table's marks show that they must.
    """
    starts = max(marks.values(), key=lambda ids: (len(ids), -sum(ids)), default=[])
    stays = defaultdict[tuple[str, int], list[int]](list)
    for desk, id in ends:
        stays[desk, bisect(marks.get(desk, []), id)].append(id)
    found: dict[int, int] = {}
    for desk in {desk for desk, _ in stays}:
        latest = len(starts)
        for stay in range(len(marks.get(desk, [])), -1, -1):
            its = {id: max(stay, min(bisect(starts, id), latest)) for id in stays[desk, stay]}
            found |= its
            latest = min(its.values(), default=latest) - 1
    played = sorted(set(found.values()))
    return {id: bisect(played, visit) for id, visit in found.items()}
