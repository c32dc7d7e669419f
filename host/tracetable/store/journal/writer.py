"""The one thread that writes the journal, so that nothing else ever waits for the disk."""

import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue

from tracetable.machine.files import cause_of
from tracetable.machine.identity import machine_id
from tracetable.store.journal import database
from tracetable.store.journal.entering import enter, make_whole, own_id
from tracetable.store.journal.file import JournalFile
from tracetable.store.journal.records import CURRENT, Record, Standing
from tracetable.store.journal.register import Register, write_register

LOOK_EVERY = 2  # seconds between tries at a disk that fails, and looks at a file that may go


@dataclass
class Batch:
    """Reaches the disk whole or not at all."""

    records: list[Record] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    register: Register | None = None


@dataclass
class Job:
    """A transaction of its own. Unlike a batch, it is not tried again if it fails."""

    work: Callable[[sqlite3.Connection], None]
    done: Future[None] = field(default_factory=Future)


class Writer:
    def __init__(self, path: Path) -> None:
        self.file = JournalFile(path)
        self.trouble: str | None = None  # why nothing is being saved just now
        self._machine, self._must_renew = machine_id(), False
        self._pending: list[Record] = []
        self._standings: dict[str, Standing] = {}
        self._register: Register | None = None
        self._written: Register | None = None
        self._whole_since = 0  # the fresh start after which every table's games were last checked
        self._damaged_since: int | None = None
        self._job: Job | None = None
        self._queue: SimpleQueue[Batch | Job | Future[bool] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="journal", daemon=True)
        self._thread.start()

    def add(self, batch: Batch) -> None:
        self._queue.put(batch)

    def renew_id(self) -> None:
        self._must_renew = True
        self.add(Batch())

    def mend(self, fresh_starts: int) -> None:
        """For a reader that met damage, with the count from when it began to read."""
        self._damaged_since = fresh_starts
        self.add(Batch())

    def run(self, work: Callable[[sqlite3.Connection], None]) -> Future[None]:
        """After all that was added. What is added meanwhile is saved when it has ended."""
        self._job = Job(work)
        self._queue.put(self._job)
        return self._job.done

    def saved(self) -> Future[bool]:
        """Settles once all that was added is on disk (True), or could not be put there (False).

        Nobody is kept waiting behind a job, which may take a minute.
        """
        done: Future[bool] = Future()
        if self._job and not self._job.done.done():
            done.set_result(False)
        else:
            self._queue.put(done)
        return done

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _work(self) -> None:
        closing = False
        while not closing:
            items = []
            with suppress(Empty):
                items.append(self._queue.get(timeout=LOOK_EVERY))
                while not isinstance(items[-1], Job):
                    items.append(self._queue.get_nowait())
            for batch in (item for item in items if isinstance(item, Batch)):
                self._pending += batch.records
                self._register = batch.register or self._register
                self._standings |= {standing.desk: standing for standing in batch.standings}
            self.trouble = self._try()
            for item in items:
                if isinstance(item, Future) and item.set_running_or_notify_cancel():
                    item.set_result(self.trouble is None)
                elif isinstance(item, Job) and item.done.set_running_or_notify_cancel():
                    self._do(item)
            closing = None in items
        self.file.close()

    def _do(self, job: Job) -> None:
        try:
            self._write()
            job.work(self.file.open())
        except Exception as error:
            job.done.set_exception(error)
        else:
            job.done.set_result(None)

    def _try(self) -> str | None:
        """What went wrong, if anything did. This thread must live on, to answer `saved`."""
        damaged, self._damaged_since = self._damaged_since == self.file.fresh_starts, None
        with suppress(Exception):  # a journal that cannot be mended may still be written
            if damaged:
                self.file.mend()
        try:
            try:
                self._write()
            except Exception as error:
                if not database.is_damage(error):
                    raise
                self.file.mend()
                self._write()
        except Exception as error:
            self.file.start_again()
            return (
                f"Work is not being saved in {self.file.path.parent}: {cause_of(error)}. Play goes "
                "on. Free some space or make the disk writable before switching off, and nothing "
                "is lost."
            )
        return None

    def _write(self) -> None:
        db = self.file.open()
        while self._pending or self._must_renew or self._is_behind():
            renew = self._must_renew
            with db:
                enter(db, own_id(db, self._machine, renew=renew), self._pending)
                for standing in self._in_doubt():
                    make_whole(db, self._machine, standing)
                if self._register and self._is_behind():
                    write_register(db, self._register)
            self._written = self._register
            self._pending, self._whole_since = [], self.file.fresh_starts
            self._must_renew &= not renew
            db = self.file.open()

    def _is_behind(self) -> bool:
        return self._written is not self._register or self._whole_since != self.file.fresh_starts

    def _in_doubt(self) -> list[Standing]:
        """Every table after a fresh start, and one that may have gone back to a lost game."""
        afresh = self._whole_since != self.file.fresh_starts
        switched = {record.desk for record in self._pending if record.kind == CURRENT}
        return [its for desk, its in self._standings.items() if afresh or desk in switched]
