"""Which records of a backup are new here. They are listed in its unpacked journal, game by game."""

import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tracetable.store.backup.acquaintance import fact
from tracetable.store.backup.tables import TablesMet
from tracetable.store.journal.records import CURRENT, OPEN

LISTS = (
    "CREATE TABLE theirs.wanted (id INTEGER PRIMARY KEY, journal, desk, class)",
    "CREATE TABLE theirs.growing (game, desk, is_known, is_replaced, PRIMARY KEY (game, desk))",
)
OF_A_GAME = """SELECT desk, id, journal, class, kind, seq, at, body FROM {}.records
               WHERE game = ? ORDER BY id"""
# A record keeps its journal's id, so that a hub does not fetch it again, unless that would clash.
WANT = """INSERT INTO theirs.wanted VALUES (:id, iif(:is_apart OR EXISTS (
              SELECT 1 FROM main.records WHERE journal = :journal AND seq = :seq
          ), :journal || :suffix, :journal), :desk, :class)"""


class Row(NamedTuple):
    id: int
    journal: str
    class_number: int
    kind: str
    seq: int
    at: int
    body: str

    @property
    def mark(self) -> tuple[int, int, str]:
        """The same in every copy of a record, whatever its table, class and journal become."""
        return self.seq, self.at, self.body


class NewRecords:
    def __init__(self, db: sqlite3.Connection, classes: dict[int, int], tables: TablesMet) -> None:
        self._db, self._classes, self._tables = db, classes, tables
        self._our_id, self._suffix = fact(db, "main", "id"), f"+{os.urandom(4).hex()}"
        self.answers = Counter[tuple[int, str]]()  # by class and table
        self.places: set[tuple[str, int]] = set()  # the tables and classes that are given records

    def find(self) -> None:
        for statement in LISTS:
            self._db.execute(statement)
        for (game,) in self._db.execute("SELECT DISTINCT game FROM theirs.records"):
            ours = self._copies("main", game)
            held = {row.mark for rows in ours.values() for row in rows}
            counted = set(held)
            for desk, rows in self._copies("theirs", game).items():
                number = self._tables.numbers.get(desk)
                is_new = any(row.mark not in held for row in rows)
                if number and is_new and rows[0].class_number in self._classes:
                    here = {row.mark for row in ours[number]}
                    shown = [row for row in rows if row.kind == CURRENT and row.mark not in here]
                    self._want(shown, number, self._class_of(rows, ours[number]))
                    self._add_to(game, number, _played(rows), ours, counted)

    def _add_to(
        self,
        game: str,
        number: str,
        theirs: list[Row],
        copies: dict[str, list[Row]],
        counted: set[tuple[int, int, str]],
    ) -> None:
        while (new := _lacking(ours := _played(copies[number]), theirs)) is None:
            number = self._tables.beside(number)
        if new:
            class_number = self._class_of(theirs, ours)
            self._want(new, number, class_number)
            growing = game, number, bool(ours), bool(ours) and new == theirs
            self._db.execute("INSERT INTO theirs.growing VALUES (?, ?, ?, ?)", growing)
            answers = {row.mark for row in new if row.kind in ("answer", "miss")} - counted
            self.answers[class_number, number] += len(answers)
            counted |= answers

    def _class_of(self, theirs: list[Row], ours: list[Row]) -> int:
        return ours[0].class_number if ours else self._classes[theirs[0].class_number]

    def _want(self, rows: list[Row], number: str, class_number: int) -> None:
        alike = {"suffix": self._suffix, "desk": number, "class": class_number}
        self.places |= {(number, class_number)} if rows else set()
        apart = {its: self._must_be_apart(its) for its in {row.journal for row in rows}}
        self._db.executemany(
            WANT, (row._asdict() | alike | {"is_apart": apart[row.journal]} for row in rows)
        )

    def _must_be_apart(self, journal: str) -> bool:
        """Whether somebody else will go on numbering records under this id."""
        return journal == self._our_id or self._tables.have_parted(journal, journal)

    def _copies(self, side: str, game: str) -> dict[str, list[Row]]:
        copies = defaultdict(list)
        for desk, *row in self._db.execute(OF_A_GAME.format(side), [game]):
            copies[desk].append(Row(*row))
        return copies


def _played(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.kind != CURRENT]


def _lacking(ours: list[Row], theirs: list[Row]) -> list[Row] | None:
    """The rest of the game, or all of it if ours has holes. None if the two went different ways."""
    our_marks, their_marks = [row.mark for row in ours], [row.mark for row in theirs]
    if (
        ours
        and theirs
        and ours[0].kind == theirs[0].kind == OPEN
        and ours[0].mark != theirs[0].mark
    ):
        # A journal that lost this game was given it again, with new numbers and times.
        is_alike = all(a.body == b.body for a, b in zip(ours, theirs, strict=False))
        return theirs[len(ours) :] if is_alike else None
    if our_marks == their_marks[: len(ours)]:
        return theirs[len(ours) :]
    if set(our_marks) >= set(their_marks):
        return []
    return theirs if set(our_marks) < set(their_marks) else None
