"""The hub's copy of another Pi's records: how far it has got, and the table that they show."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from tracetable.classroom.network.messages import PAST_THE_END, Records
from tracetable.classroom.network.rows import record_from
from tracetable.classroom.room import Room
from tracetable.store.journal.records import OPEN, UNREADABLE, load_latest
from tracetable.store.journal.register import Shelf
from tracetable.table.table import Table, edited
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.reading.faults import Refused

OPENING = """SELECT json_extract(body, '$.lesson'), json_extract(body, '$.text') FROM records
             WHERE game = ? AND +kind = 'open' LIMIT 1"""


class Copy:
    def __init__(self, number: str, room: Room) -> None:
        self._number, self._room = number, room
        self.journal, self.have = "", 0  # that Pi's journal, and the last number taken from it
        self._fresh_starts = 0
        self._table: Table | None = None
        self._is_stale = True
        self._lesson_of: dict[str, str] = {}  # the latest game's, so that a reset reads no disk

    @property
    def table(self) -> Table | None:
        """Replayed from the journal, and only when someone looks."""
        if self._is_stale:
            self._is_stale, self._table = False, None
            with suppress(*UNREADABLE), self._room.journal.reading() as db:
                sitting, _ = load_latest(db, self._number)
                self._table = Table(self._room.library, sitting) if sitting else None
        return self._table

    def class_of(self, game: str | None) -> int | None:
        """None until its records have come."""
        with suppress(sqlite3.Error), self._room.journal.reading() as db:
            found = db.execute("SELECT class FROM records WHERE game = ? LIMIT 1", [game])
            return next((number for (number,) in found), None)
        return None

    def edited_lesson(self, game: str) -> Lesson | None:
        """The teacher's lesson as it now reads, if that game is of an older text."""
        library = self._room.library
        if game in self._lesson_of and not library.own_file(self._lesson_of[game]):
            return None
        with suppress(sqlite3.Error, Refused), self._room.journal.reading() as db:
            for name, text in db.execute(OPENING, [game]):
                return edited(read_lesson(text, name), library) if library.own_file(name) else None
        return None

    def find_the_place_in(self, journal: str, *, is_anothers: Callable[[], bool]) -> None:
        fresh_starts = self._room.journal.fresh_starts
        if (journal, fresh_starts) == (self.journal, self._fresh_starts):
            return
        with self._room.journal.reading() as db:
            latest = "SELECT seq, desk FROM records WHERE journal = ? ORDER BY seq DESC LIMIT 1"
            have, desk = db.execute(latest, [journal]).fetchone() or (0, self._number)
        # Records that another table gave mean a copied card. Asking past its end renews its id.
        self.have = have if desk == self._number and not is_anothers() else PAST_THE_END
        self.journal, self._fresh_starts = journal, fresh_starts

    def take(self, message: Records) -> None:
        """Only those that come next, and none of a class that was deleted."""
        records = [record_from(row, self._number, message.journal) for row in message.records]
        if (message.journal, message.after) != (self.journal, self.have):
            return
        self.have, journal = message.upto, self._room.journal
        for opening in (record for record in records if record.kind == OPEN):
            self._lesson_of = {opening.game: json.loads(opening.body)["lesson"]}
        deleted = {its.number for its in journal.register.classes if its.shelf is Shelf.DELETED}
        with journal.together() as batch:
            self._room.classes.hear_of(record.class_number for record in records)
            batch.records += (record for record in records if record.class_number not in deleted)
        journal.writer.saved().add_done_callback(self._look_again)

    def _look_again(self, _: object) -> None:
        self._is_stale = True
