"""The one thread that writes the journal, so that nothing else ever waits for the disk."""

import os
import sqlite3
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from tracetable.files import set_aside
from tracetable.journal import database
from tracetable.journal.records import Record

RETRY_SECONDS = 2
INSERT = """INSERT INTO records (journal, seq, desk, game, class, kind, at, body)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""


class Writer:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None  # why nothing is being saved just now
        self.notice: str | None = None  # that a damaged journal was set aside
        self.fresh_starts = 0
        self._db: sqlite3.Connection | None = None
        self._queue: SimpleQueue[list[Record] | Future[bool] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="journal", daemon=True)
        self._thread.start()

    def add(self, records: list[Record]) -> None:
        self._queue.put(records)

    def saved(self) -> Future[bool]:
        """Settles once all that was added is on disk (True), or could not be put there (False)."""
        done: Future[bool] = Future()
        self._queue.put(done)
        return done

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def start_afresh(self) -> None:
        self._let_go()
        kept = set_aside(self.path, "-wal", "-shm")
        self.notice = f"The journal was damaged, so a new one was begun. The old one is {kept}."
        self.fresh_starts += 1

    def _work(self) -> None:
        pending: list[Record] = []
        closing = False
        while not closing:
            items = []
            with suppress(Empty):
                items.append(self._queue.get(timeout=RETRY_SECONDS if pending else None))
                while True:
                    items.append(self._queue.get_nowait())
            pending += [record for item in items if isinstance(item, list) for record in item]
            written = not pending or self._try(pending)
            for item in items:
                if isinstance(item, Future) and item.set_running_or_notify_cancel():
                    item.set_result(written)
            closing = None in items
        self._let_go()

    def _try(self, pending: list[Record]) -> bool:
        """Empties the list, unless the records are worth trying again."""
        try:
            self._write(pending)
        except (sqlite3.Error, OSError) as error:
            self.trouble = (
                f"Work is not being saved in {self.path.parent}: {error}. Play goes on. Free some "
                "space or make the disk writable before switching off, and nothing is lost."
            )
            if database.is_damage(error):
                with suppress(OSError):
                    self.start_afresh()
                    pending.clear()  # each table gives its games again, whole
            return False
        pending.clear()
        self.trouble = None
        return True

    def _write(self, records: list[Record]) -> None:
        if self._db is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = database.open_to_write(self.path)
        with self._db as db:
            db.execute("INSERT OR IGNORE INTO facts VALUES ('id', ?)", [os.urandom(8).hex()])
            (id,) = db.execute("SELECT value FROM facts WHERE name = 'id'").fetchone()
            (last,) = db.execute("SELECT max(seq) FROM records WHERE journal = ?", [id]).fetchone()
            db.executemany(INSERT, [(id, n, *r) for n, r in enumerate(records, (last or 0) + 1)])

    def _let_go(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
