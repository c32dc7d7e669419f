"""Keeps tables' games as they are played, and brings them back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from tracetable.store.journal import database
from tracetable.store.journal.records import UNREADABLE, Record, Standing, load_latest, records_of
from tracetable.store.journal.writer import Writer
from tracetable.table.sitting import Sitting
from tracetable.table.table import Change, Table
from tracetable_engine.game import Game

MENDING_SECONDS = 20  # that a table waits for its game. Years of records take longer to copy


class Journal:
    """Refuses a folder that is in use, or a newer journal. A disk's faults never stop play."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / database.NAME
        with suppress(sqlite3.Error), database.reading(self.path):
            pass  # a newer journal is refused here, before anything in its folder is touched
        self.writer = Writer(self.path)
        self._unreadable: list[str] = []
        self._patience = MENDING_SECONDS

    def close(self) -> None:
        self.writer.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Whoever meets damage has the journal mended, and may try again once that is saved."""
        fresh_starts = self.fresh_starts
        try:
            with database.reading(self.path) as db:
                yield db
        except sqlite3.DatabaseError as error:
            if database.is_damage(error):
                self.writer.mend(fresh_starts)
            raise

    @property
    def fresh_starts(self) -> int:
        return self.writer.file.fresh_starts

    @property
    def warnings(self) -> list[str]:
        return [*filter(None, [self.writer.trouble]), *self.writer.file.notices, *self._unreadable]

    def resume(self, desk: str, table: Table, *, like: Game | None = None) -> None:
        """Put the table back where it was, if it has been anywhere, and keep what follows."""
        sitting = None
        try:
            sitting, table.previous = self._latest(desk, like)
        except UNREADABLE:
            self._unreadable.append(
                f"Table {desk}'s last game is damaged, so it has started again. "
                "Those of its answers that can be read are still in the CSV."
            )
        table.sitting = sitting or table.sitting
        self._store(desk, table, Change(switched=sitting is None or like is not None))
        table.watchers.append(partial(self._store, desk, table))

    def _latest(self, desk: str, like: Game | None) -> tuple[Sitting | None, Sitting | None]:
        with suppress(sqlite3.Error), self.reading() as db:
            return load_latest(db, desk, like)
        try:
            self.writer.saved().result(self._patience)
        except TimeoutError:
            self._patience = 0
        with self.reading() as db:
            return load_latest(db, desk, like)

    def _store(self, desk: str, table: Table, change: Change) -> None:
        sittings = filter(None, (table.sitting, table.previous))
        standing = Standing(desk, [(sitting, len(sitting.events)) for sitting in sittings])
        records: list[Record] = []
        for sitting, events in reversed(standing.games):
            records += records_of(desk, sitting, sitting.stored, events)
            sitting.stored = events
        if change.switched:
            records.append(standing.current)
        if records or not change.ignored:
            self.writer.add(records, [standing])
