"""Reading round the holes in a damaged journal, and saying what was in them.

SQLite gives up on a query at the first bad block, but can still find any other record by its row.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from tracetable.store.journal import database, upgrading
from tracetable.store.journal.register import read_register
from tracetable.store.settings import load_settings

AT_A_TIME = 500
SMALLEST_RECORD = 20  # bytes
MOST_HOLES_NAMED = 5
NOTHING = "None of its games could be read."


@contextmanager
def open_salvaged(path: Path) -> Iterator[tuple[sqlite3.Connection, str]]:
    """Open the journal, or a temporary copy if it is damaged, and say what was lost. It is slow."""
    if _is_sound(path):
        with database.reading(path) as db:
            yield db, ""
    else:
        with closing(database.open_to_write("")) as db:  # on disk, until it is closed
            yield db, copy_what_can_be_read(path, db)


def _is_sound(path: Path) -> bool:
    with ignoring_damage(), database.reading(path) as db:
        return db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    return False


def copy_what_can_be_read(path: Path, new: sqlite3.Connection) -> str:
    """Copy a damaged journal into `new`, and return a description of what could not be read.

    A fault of the new journal's disk is raised.
    """
    with ignoring_damage(), closing(database.open_to_read(path, damaged=True)) as old, new:
        with ignoring_damage():
            facts = old.execute("SELECT name, value FROM facts").fetchall()
            new.executemany("REPLACE INTO facts VALUES (?, ?)", facts)
            new.executemany("INSERT INTO erased VALUES (?)", old.execute("SELECT id FROM erased"))
        holes, place, into = list[tuple[int, str]](), "", "records"
        if is_old := database.version_of(old, path) < database.VERSION:
            new.execute(f"CREATE TABLE {(into := 'old_records')} ({upgrading.COLUMNS})")
        places = ", ".join("?" for _ in new.execute(f"PRAGMA table_info({into})"))
        for is_hole, rows in groupby(_rows(old, path), lambda row: row is None):
            if is_hole:
                holes.append((sum(1 for _ in rows), place))
            else:
                new.executemany(f"REPLACE INTO {into} VALUES ({places})", rows)
                place = _last_place(new, into)
        if is_old:
            upgrading.upgrade(new, load_settings(path.parent).released_class)
        if holes and not place:
            return NOTHING
        said = [f"About {size:,} records {at or 'at its start'}" for size, at in holes]
        if holes and holes[-1][1] == place:
            said[-1] = f"Anything {place}"
        more = [f"Nor could {n:,} more stretches."] if (n := len(said[MOST_HOLES_NAMED:])) else []
        return " ".join([f"{hole} could not be read." for hole in said[:MOST_HOLES_NAMED]] + more)
    return NOTHING


def _last_place(db: sqlite3.Connection, table: str) -> str:
    class_id, at = db.execute(f"SELECT class, at FROM {table} ORDER BY rowid DESC").fetchone()
    number = read_register(db)[class_id].number or class_id  # old records have the number itself
    return f"after {time.strftime('%Y-%m-%d %H:%M', time.localtime(at))} in class {number}"


def _rows(old: sqlite3.Connection, path: Path) -> Iterator[Any]:
    """Yield each record in order, or None in place of one that cannot be read."""
    last = path.stat().st_size // SMALLEST_RECORD + 1
    with ignoring_damage():
        last = old.execute("SELECT max(rowid) FROM records").fetchone()[0] or 0
    for first in range(1, last + 1, AT_A_TIME):
        ids = range(first, first + AT_A_TIME)
        rows = _read(old, "BETWEEN ? AND ?", ids[0], ids[-1])
        yield from rows if all(rows) else (row for id in ids for row in _read(old, "= ?", id))


def _read(old: sqlite3.Connection, which: str, *ids: int) -> list[Any]:
    sound = (
        "json_valid(body) AND at BETWEEN 0 AND 1e11 AND id || class || desk || game || kind NOTNULL"
    )
    with ignoring_damage():
        rows = old.execute(f"SELECT *, {sound} FROM records WHERE rowid {which}", ids)
        return [row[:-1] if row[-1] else None for row in rows]
    return [None]


@contextmanager
def ignoring_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        # With its first block damaged, a journal has "no such table", which is a plain error.
        if not database.is_damage(error) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
