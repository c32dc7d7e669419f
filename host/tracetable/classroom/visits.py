"""A class's visits: giving each an id as it begins, and numbering them across several machines."""

import sqlite3
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracetable.machine.uptime import uptime
from tracetable.store.journal.games import Entry, Visit
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.records import new_id
from tracetable.table.table import Change, Table, WatcherPriority

LONGEST_BREAK = 2 * 60 * 60  # seconds
RULE = (
    "A new visit begins when a class plays after another class, after two hours with no answer, "
    "or after TraceTable has been off, unless a power cut left a game that the class goes on with."
)
LATEST_ANSWER = """SELECT at FROM records WHERE row > (SELECT max(row) FROM records) - 10000
                   AND visit = ? ORDER BY row DESC LIMIT 1"""


class VisitTracker:
    """Keeps the current visit's id in the register, for the journal to put on each answer."""

    def __init__(self, journal: Journal, clock: Callable[[], float] = uptime) -> None:
        self._journal, self.clock = journal, clock
        self._last_answer: float | None = None  # since this start
        self._was_cut_off = False  # a short while ago, in the middle of a visit
        if visit := journal.register.visit:
            with suppress(sqlite3.Error), journal.reading() as db:
                for (at,) in db.execute(LATEST_ANSWER, [visit]):
                    self._was_cut_off = time.time() - at < LONGEST_BREAK

    def watch(self, table: Table) -> None:
        table.watch(partial(self._note, table), WatcherPriority.VISIT)

    def close(self) -> None:
        self._journal.keep(replace(self._journal.register, visit="", visiting=""))

    def _note(self, table: Table, change: Change) -> None:
        if not (answers := sum(event.is_answer for event in change.events)):
            return
        sitting, register, now = table.sitting, self._journal.register, self.clock()
        if self._last_answer is None:
            goes_on = self._was_cut_off and sum(e.is_answer for e in sitting.events) > answers
        else:
            goes_on = now - self._last_answer < LONGEST_BREAK
        if not goes_on or sitting.class_id != register.visiting:
            self._journal.keep(replace(register, visit=new_id(), visiting=sitting.class_id))
        self._last_answer = now


def number_visits(answers: Iterable[Entry]) -> dict[Visit, int]:
    """Number one class's visits from 1, given at least the first and last answers of each.

    Each machine makes its own ids. Two that share a machine or a table are different visits. Within
    that rule, an id goes with the visit that was under way when its answers reached this journal.
    """
    rows, shares = defaultdict[Visit, list[int]](list), defaultdict[Visit, set[str]](set)
    for answer in sorted(answers, key=lambda entry: entry.row):
        rows[answer.visit].append(answer.row)
        shares[answer.visit] |= {f"machine {answer.record.folder}", f"table {answer.record.desk}"}
    earliest, reached, starts = dict[Visit, int](), dict[str, int](), list[int]()
    for visit in rows:
        earliest[visit] = 1 + max(reached.get(shared, 0) for shared in shares[visit])
        reached |= dict.fromkeys(shares[visit], earliest[visit])
        starts += [rows[visit][0]] * (earliest[visit] > len(starts))
    numbers, following = dict[Visit, int](), dict[str, int]()
    for visit in reversed(rows):
        latest = min(following.get(shared, len(starts) + 1) for shared in shares[visit]) - 1
        numbers[visit] = max(earliest[visit], min(bisect(starts, rows[visit][-1]), latest))
        following |= dict.fromkeys(shares[visit], numbers[visit])
    return numbers
