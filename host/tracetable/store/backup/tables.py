"""Which table here each table of a backup is.

It is the one that holds its latest record that is here at all, unless it is a clone of that one.
Numbers say nothing, as every lone Pi is table 1, and nor do ids, which journals renew.
"""

import sqlite3
from collections.abc import Container
from functools import cache
from itertools import count

from tracetable.store.backup.acquaintance import Acquaintance, fact
from tracetable.store.settings import Settings

TABLES = "SELECT desk, max(kind IN ('answer', 'miss')) FROM {}.records GROUP BY desk"
# More than the very last, since clones may give the same answer in the same second.
LAST_SHARED = """
    SELECT number, ours, theirs, max(id) FROM (
        SELECT ours.desk AS number, ours.journal AS ours, its.journal AS theirs, its.id
        FROM theirs.records AS its CROSS JOIN main.records AS ours INDEXED BY by_game
        USING (game, seq, at, body) WHERE +its.desk = :desk ORDER BY its.id DESC LIMIT 2000)
    GROUP BY number ORDER BY max(id) DESC, ours != theirs, number != :desk"""
GOES_ON = "SELECT 1 FROM theirs.records WHERE id > ? AND +desk = ? AND +journal = ? LIMIT 1"
DIFFER = """SELECT 1 FROM theirs.records AS its JOIN main.records AS ours USING (seq)
            WHERE ours.journal = ? AND its.journal = ?
            AND (ours.game, ours.at, ours.body) != (its.game, its.at, its.body) LIMIT 1"""
PLAYED_HERE = "SELECT 1 FROM main.records WHERE journal = ? AND kind IN ('answer', 'miss') LIMIT 1"
BESIDE = "beside "


class TablesMet:
    def __init__(self, db: sqlite3.Connection, settings: Settings, known: Acquaintance) -> None:
        self._db, self._known, self._their_id = db, known, fact(db, "theirs", "id")
        self.numbers: dict[str, str] = {}  # each of theirs that is taken in, and its number here
        self.have_parted = cache(self._have_parted)
        ours = dict(db.execute(TABLES.format("main")))
        self._taken = {*filter(ours.get, ours), *settings.members, *known.tables.values()}
        # Where pupils play, a table that is idle today may have a trio at it tomorrow.
        is_in_use = db.execute(PLAYED_HERE, [fact(db, "main", "id")]).fetchone()
        self._first_spare = max(map(int, [*ours, *settings.codes])) + 1 if is_in_use else 1

    def meet(self) -> None:
        has_answers = dict(self._db.execute(TABLES.format("theirs")))
        for find in (self._itself, lambda desk: None if desk in self._taken else desk):
            for desk in sorted(has_answers.keys() - self.numbers.keys(), key=int):
                if number := find(desk):
                    self.numbers[desk] = number
                    self._taken.add(number)
        for desk in sorted(has_answers.keys() - self.numbers.keys(), key=int):
            if has_answers[desk]:
                self.numbers[desk] = self._spare()

    def remember(self, numbers: Container[str]) -> None:
        """Those that were given records, for a time when all of these have been deleted."""
        for desk in (desk for desk, number in self.numbers.items() if number in numbers):
            self._known.tables[f"{self._their_id} {desk} {self.numbers[desk]}"] = self.numbers[desk]

    def beside(self, number: str) -> str:
        """Where a game goes that went on in two ways, since a table can hold it only once."""
        if BESIDE + number not in self._known.tables:
            self._known.tables[BESIDE + number] = self._spare()
        return self._known.tables[BESIDE + number]

    def _itself(self, desk: str) -> str | None:
        known = self._known.tables
        beside = [number for name, number in known.items() if name.startswith(BESIDE)]
        holders = [
            its for its in self._db.execute(LAST_SHARED, {"desk": desk}) if its[0] not in beside
        ]
        found = [number for number, *shared in holders if not self._is_a_clone(desk, *shared)]
        if not holders:
            found = [n for name, n in known.items() if name == f"{self._their_id} {desk} {n}"]
        return next((number for number in found if number not in self.numbers.values()), None)

    def _is_a_clone(self, desk: str, ours: str, theirs: str, shared: int) -> bool:
        """The last shared record is from journal `ours` here, and from `theirs` there."""
        machines = {self._known.machines.get(journal) for journal in (ours, theirs)} - {None}
        if len(machines) > 1 and self._db.execute(GOES_ON, (shared, desk, theirs)).fetchone():
            return True
        return self.have_parted(ours, theirs)

    def _have_parted(self, ours: str, theirs: str) -> bool:
        """Whether these journals have given one number to two records."""
        return bool(self._db.execute(DIFFER, (ours, theirs)).fetchone())

    def _spare(self) -> str:
        number = next(n for n in map(str, count(self._first_spare)) if n not in self._taken)
        self._taken.add(number)
        return number
