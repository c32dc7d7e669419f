"""The journal's file: its schema, its version and the lock on its folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from tracetable_engine.reading.faults import Refused

NAME, LOCK = "journal.sqlite3", "in-use"

# Entry N takes a journal from version N to N + 1. A released entry is never edited.
MIGRATIONS = [
    """
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE records (
        id INTEGER PRIMARY KEY,
        journal TEXT NOT NULL,   -- the journal that first held it, and its number there
        seq INTEGER NOT NULL,
        desk TEXT NOT NULL,      -- the table's number; "table" is a word of SQL's
        game TEXT NOT NULL,
        class INTEGER NOT NULL,
        kind TEXT NOT NULL,      -- open, current, or an event's kind
        at INTEGER NOT NULL,     -- wall time: a label only, since a Pi has no clock battery
        body TEXT NOT NULL,      -- JSON
        UNIQUE (journal, seq)
    );
    CREATE INDEX by_game ON records (game);
    CREATE INDEX openings ON records (desk) WHERE kind = 'open';
    CREATE INDEX currents ON records (desk) WHERE kind = 'current';
    CREATE INDEX by_lesson ON records (desk, json_extract(body, '$.key')) WHERE kind = 'current';
    CREATE INDEX slips ON records (class) WHERE json_extract(body, '$.slip') IS NOT NULL;
    """,
    # Version 2 also has the register, as a row of `facts`.
    """
    CREATE INDEX by_class ON records (class) WHERE kind = 'open';
    CREATE INDEX places ON records (desk, class) WHERE kind = 'current';
    CREATE INDEX visits ON records (class)
        WHERE kind = 'current' AND json_extract(body, '$.key') = 'visit';
    """,
]


class Emptied(sqlite3.DatabaseError):
    """SQLite takes a file of 0 bytes for a new database, but no journal is ever begun as one."""

    sqlite_errorcode = sqlite3.SQLITE_NOTADB


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0)
    unreadable_block = code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
    return unreadable_block or code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def version_of(db: sqlite3.Connection, path: Path | str) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        mend = "Update TraceTable, or use another folder with --data."
        raise Refused(str(path), f"a newer TraceTable wrote this, so it is left untouched. {mend}")
    return version


def open_to_write(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, check_same_thread=False)
    try:
        version = version_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")  # so that a deleted class leaves nothing to dig up
        for number, steps in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"BEGIN; {steps} PRAGMA user_version = {number}; COMMIT;")
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that changes nothing. A journal that is not there reads as an empty one."""
    if os.access(path, os.F_OK):
        with closing(open_to_read(path)) as db:
            if version_of(db, path):
                yield db
                return
    with closing(open_to_write(":memory:")) as db:
        yield db


def open_to_read(path: Path, *, damaged: bool = False) -> sqlite3.Connection:
    if not path.stat().st_size:
        raise Emptied("the file is empty")
    try:
        return _connect(path, "mode=ro", damaged)
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise
        # On a read-only or full disk SQLite cannot make its shared index, so go without.
        return _connect(path, "immutable=1", damaged)


def _connect(path: Path, how: str, damaged: bool) -> sqlite3.Connection:
    # Not Path.as_uri, whose form for a Windows share is one that SQLite refuses.
    address = "file:///" + quote(os.fsencode(path.absolute().as_posix()).removeprefix(b"/"), "/:")
    db = sqlite3.connect(f"{address}?{how}", uri=True)
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        db.execute(f"PRAGMA writable_schema = {damaged}")  # or a file cut short is refused whole
        db.execute("PRAGMA user_version")
    except BaseException:
        db.close()
        raise
    return db


def lock(folder: Path) -> sqlite3.Connection:
    """Held until it is closed or the process dies. SQLite's locks work on every system."""
    folder.mkdir(parents=True, exist_ok=True)
    held = sqlite3.connect(folder / LOCK, timeout=0.2, check_same_thread=False)
    try:
        held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        held.close()
        if is_damage(error):  # it should always be empty
            (folder / LOCK).write_bytes(b"")
            return lock(folder)
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        mend = "Stop that one, or use another folder with --data."
        raise Refused(str(folder), f"this folder is in use by another TraceTable. {mend}") from None
    return held
