"""Keeps tables' games as they are played, and brings them back."""

import sqlite3
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from tracetable.journal import database
from tracetable.journal.records import current, load_latest, unstored
from tracetable.journal.writer import Writer
from tracetable.sitting import Sitting
from tracetable.table import Change, Table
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

    def close(self) -> None:
        self.writer.close()
        if self._lock:
            self._lock.close()

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return database.reading(self.path)

    @property
    def warnings(self) -> list[str]:
        return [text for text in (self.writer.notice, self.writer.trouble) if text]

    def resume(self, desk: str, table: Table, *, like: Game | None = None) -> None:
        """Put the table back where it was, if it has been anywhere, and keep what follows."""
        sitting, previous = self._latest(desk, like)
        if sitting:
            table.sitting, table.previous = sitting, previous
        fresh_starts = self.writer.fresh_starts

        def store(change: Change) -> None:
            nonlocal fresh_starts
            games = [game for game in (table.previous, table.sitting) if game]
            if lost := fresh_starts != self.writer.fresh_starts:
                fresh_starts = self.writer.fresh_starts
                for game in games:
                    game.stored = None
            records = [record for game in games for record in unstored(desk, game)]
            if change.switched or lost:
                records.append(current(desk, table.sitting, table.previous))
            if records:
                self.writer.add(records)

        store(Change(switched=sitting is None or like is not None))
        table.watchers.append(store)

    def _latest(self, desk: str, like: Game | None) -> tuple[Sitting | None, Sitting | None]:
        try:
            with self.reading() as db:
                return load_latest(db, desk, like)
        except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
            # Records that make no sense are damage too. A disk that cannot be read is not.
            if database.is_damage(error) or not isinstance(error, sqlite3.Error):
                with suppress(OSError):
                    self.writer.start_afresh()
            return None, None
