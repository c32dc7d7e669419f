"""Keeps tables' games as they are played, and brings them back."""

import sqlite3
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path

from tracetable.store.journal import database
from tracetable.store.journal.records import UNREADABLE, Record, current, load_latest, unstored
from tracetable.store.journal.writer import Writer
from tracetable.table.table import Change, Table
from tracetable_engine.game import Game


class Journal:
    """Refuses a folder that is in use, or a newer journal. A disk's faults never stop play."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / database.NAME
        with suppress(sqlite3.Error), self.reading():
            pass  # a newer journal is refused here, before anything in its folder is touched
        self._lock = None
        with suppress(sqlite3.Error, OSError):  # the writer will meet the same fault, and tell
            self._lock = database.lock(folder)
        self.writer = Writer(self.path)
        self._tables: dict[str, Table] = {}
        self._unreadable: list[str] = []
        self._fresh_starts = 0

    def close(self) -> None:
        self.writer.close()
        if self._lock:
            self._lock.close()

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return database.reading(self.path)

    @property
    def warnings(self) -> list[str]:
        return [*self._unreadable, *filter(None, (self.writer.notice, self.writer.trouble))]

    def resume(self, desk: str, table: Table, *, like: Game | None = None) -> None:
        """Put the table back where it was, if it has been anywhere, and keep what follows."""
        sitting = None
        try:
            with self.reading() as db:
                sitting, table.previous = load_latest(db, desk, like)
        except UNREADABLE as error:
            if database.is_damage(error):
                self.writer.start_afresh()
            else:
                self._unreadable.append(
                    f"Table {desk}'s last game is damaged, so it has started again. "
                    "The game is still in the journal, and nothing else is affected."
                )
        table.sitting = sitting or table.sitting
        self._tables[desk] = table
        self._store(desk, Change(switched=sitting is None or like is not None))
        table.watchers.append(partial(self._store, desk))

    def _store(self, desk: str, change: Change) -> None:
        known, self._fresh_starts = self._fresh_starts, self.writer.fresh_starts
        if known == self._fresh_starts:
            self._give(desk, switched=change.switched)
        else:  # a damaged journal was set aside, so the new one has yet to hear of any table
            for every in self._tables:
                self._give(every, switched=True, whole=True)

    def _give(self, desk: str, *, switched: bool, whole: bool = False) -> None:
        table, records = self._tables[desk], list[Record]()
        for sitting in filter(None, (table.previous, table.sitting)):
            if whole:
                sitting.stored = None
            records += unstored(desk, sitting)
        if switched:
            records.append(current(desk, table.sitting, table.previous))
        if records:
            self.writer.add(records)
