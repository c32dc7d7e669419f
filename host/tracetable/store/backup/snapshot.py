"""The journal that a backup holds: making it, and checking one that has come from anywhere."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tracetable.store.journal import database
from tracetable.store.journal.salvage import copy_what_can_be_read, ignoring_damage

SCHEMA = "SELECT sql FROM sqlite_master WHERE type != 'index' ORDER BY name"
MALFORMED = """FROM records WHERE NOT (
    typeof(id) || typeof(class) || typeof(game) || typeof(kind) = 'texttexttexttext'
    AND typeof(body) || typeof(folder) || typeof(visit) || typeof(at) = 'texttexttextinteger'
    AND CAST(CAST(desk AS INTEGER) AS TEXT) = desk AND desk + 0 BETWEEN 1 AND 1e9
    AND ifnull(own_desk, '1') + 0 BETWEEN 1 AND 1e9 AND ifnull(own_desk, '1') NOT GLOB '*[^0-9]*'
    AND at BETWEEN 0 AND 1e11 AND iif(json_valid(body), json_type(body) = 'object', 0))"""


def copy_the_journal(path: Path, copy: Path) -> str:
    """Copy the journal as it is at one moment, even while it is being written.

    Return a description of anything that was too damaged to copy.
    """
    with closing(sqlite3.connect(copy)) as new, ignoring_damage():
        with database.reading(path) as db:
            db.backup(new)
        if is_whole(new) and is_sound(new):
            return ""
    copy.unlink()
    with closing(database.open_to_write(copy)) as new:
        lost = copy_what_can_be_read(path, new)
        with new:
            if malformed := new.execute(f"DELETE {MALFORMED}").rowcount:
                lost += f" Records that made no sense: {malformed:,}."
        new.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would hide a full disk
    return lost.strip() or "No answer was lost."


def is_whole(db: sqlite3.Connection) -> bool:
    """Whether a journal of any version is undamaged, and has nothing that runs by itself."""
    return (
        db.execute("PRAGMA user_version").fetchone()[0] > 0
        and not db.execute("SELECT 1 FROM sqlite_master WHERE type = 'trigger'").fetchone()
        and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    )


def is_sound(db: sqlite3.Connection) -> bool:
    """Whether a journal of the current version holds only what a journal should."""
    with closing(database.open_to_write(":memory:")) as usual:
        is_usual = db.execute(SCHEMA).fetchall() == usual.execute(SCHEMA).fetchall()
    return is_usual and not db.execute(f"SELECT 1 {MALFORMED}").fetchone()
