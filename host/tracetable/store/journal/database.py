"""The journal's file: its schema, its version and the lock on its folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from tracetable_engine.reading.faults import Refused

NAME = "journal.sqlite3"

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
]


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def version_of(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        mend = "Update TraceTable, or use another folder with --data."
        raise Refused(str(path), f"a newer TraceTable wrote this, so it is left untouched. {mend}")
    return version


def open_to_write(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, check_same_thread=False)
    try:
        version = version_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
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
        with closing(_open_to_read(path)) as db:
            db.text_factory = lambda text: text.decode(errors="replace")
            if version_of(db, path):
                yield db
                return
    with closing(open_to_write(Path(":memory:"))) as db:
        yield db


def _open_to_read(path: Path) -> sqlite3.Connection:
    # Not Path.as_uri, whose form for a Windows share is one that SQLite refuses.
    address = "file:///" + quote(os.fsencode(path.absolute().as_posix()).removeprefix(b"/"), "/:")
    db = sqlite3.connect(f"{address}?mode=ro", uri=True)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        db.close()
        if is_damage(error):
            raise
        # On a read-only or full disk SQLite cannot make its shared index, so go without.
        db = sqlite3.connect(f"{address}?immutable=1", uri=True)
    return db


def lock(folder: Path) -> sqlite3.Connection:
    """Held until it is closed or the process dies. SQLite's locks work on every system."""
    folder.mkdir(parents=True, exist_ok=True)
    held = sqlite3.connect(folder / "in-use", timeout=0.2, check_same_thread=False)
    try:
        held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        held.close()
        if is_damage(error):  # it should always be empty
            (folder / "in-use").write_bytes(b"")
            return lock(folder)
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        mend = "Stop that one, or use another folder with --data."
        raise Refused(str(folder), f"this folder is in use by another TraceTable. {mend}") from None
    return held
