"""The one thread that writes the journal, so that nothing else ever waits for the disk."""

import os
import sqlite3
import threading
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue

from tracetable.machine.files import set_aside
from tracetable.machine.identity import machine_id
from tracetable.store.journal import database
from tracetable.store.journal.records import OPEN, Record

RETRY_SECONDS = 2
INSERT = """INSERT OR IGNORE INTO records (journal, seq, desk, game, class, kind, at, body)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
# A table whose journal has a new id sends its games again, and they must not count twice.
DROP_EARLIER_COPY = "DELETE FROM records WHERE game = ? AND +desk = ? AND journal != ?"


class Writer:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None  # why nothing is being saved just now
        self.notice: str | None = None  # that a damaged journal was set aside
        self.fresh_starts = 0
        self._machine, self._must_renew = machine_id(), False
        self._db: sqlite3.Connection | None = None
        self._writing = threading.Lock()
        self._queue: SimpleQueue[list[Record] | Future[bool] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="journal", daemon=True)
        self._thread.start()

    def add(self, records: list[Record]) -> None:
        self._queue.put(records)

    def renew_id(self) -> None:
        self._must_renew = True
        self.add([])

    def saved(self) -> Future[bool]:
        """Settles once all that was added is on disk (True), or could not be put there (False)."""
        done: Future[bool] = Future()
        self._queue.put(done)
        return done

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def start_afresh(self) -> None:
        """Set a damaged journal aside. If even that fails, the next write will say why."""
        with self._writing, suppress(OSError):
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
            written = not (pending or self._must_renew) or self._try(pending)
            for item in items:
                if isinstance(item, Future) and item.set_running_or_notify_cancel():
                    item.set_result(written)
            closing = None in items
        self._let_go()

    def _try(self, pending: list[Record]) -> bool:
        """Empties the list, unless the records are worth trying again."""
        try:
            with self._writing:
                self._write(pending)
        except Exception as error:  # whatever it is, this thread must live to answer `saved`
            self.trouble = (
                f"Work is not being saved in {self.path.parent}: {error}. Play goes on. Free some "
                "space or make the disk writable before switching off, and nothing is lost."
            )
            if database.is_damage(error):
                self.start_afresh()
                pending.clear()  # each table gives its games again, whole
            with self._writing:
                self._let_go()  # a connection made while the disk was read-only would stay so
            return False
        pending.clear()
        self.trouble = None
        return True

    def _write(self, records: list[Record]) -> None:
        if self._db is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = database.open_to_write(self.path)
        with self._db as db:
            id = self._own_id(db)
            (last,) = db.execute("SELECT max(seq) FROM records WHERE journal = ?", [id]).fetchone()
            numbers = count((last or 0) + 1)
            for record in records:
                journal, seq = record.origin or (id, next(numbers))
                if record.origin and record.kind == OPEN:
                    db.execute(DROP_EARLIER_COPY, (record.game, record.desk, journal))
                db.execute(INSERT, (journal, seq, *record[:-1]))
        self._must_renew = False

    def _own_id(self, db: sqlite3.Connection) -> str:
        """Made at the first start, and again on another machine: a copy must not pass for this."""
        facts: dict[str, str] = dict(db.execute("SELECT name, value FROM facts"))
        if "id" in facts and facts.get("machine") == self._machine and not self._must_renew:
            return facts["id"]
        id = os.urandom(8).hex()
        db.execute("UPDATE records SET journal = ? WHERE journal = ?", (id, facts.get("id")))
        db.execute("REPLACE INTO facts VALUES ('id', ?), ('machine', ?)", (id, self._machine))
        return id

    def _let_go(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
