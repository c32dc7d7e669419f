"""The journal that a backup holds: making it, and checking one that has come from anywhere."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tracetable.store.journal import database
from tracetable.store.journal.salvage import copy_what_can_be_read, passing_over_damage

SCHEMA = "SELECT sql FROM sqlite_master WHERE type != 'index' ORDER BY name"
MALFORMED = """FROM records WHERE NOT (
    typeof(journal) || typeof(game) || typeof(kind) || typeof(body) = 'texttexttexttext'
    AND typeof(seq) || typeof(class) || typeof(at) = 'integerintegerinteger'
    AND desk GLOB '[1-9]*' AND desk NOT GLOB '*[^0-9]*' AND length(desk) < 10
    AND seq BETWEEN 0 AND 1e15 AND class BETWEEN 1 AND 1e11 AND at BETWEEN 0 AND 1e11
    AND iif(json_valid(body), json_type(body) = 'object', 0))"""


def copy_the_journal(path: Path, copy: Path) -> str:
    """As it is at one moment, even while it is written. Gives what was too damaged, in words."""
    with closing(sqlite3.connect(copy)) as new, passing_over_damage():
        with database.reading(path) as db:
            db.backup(new)
        if is_sound(new):
            return ""
    copy.unlink()
    with closing(database.open_to_write(copy)) as new:
        lost = copy_what_can_be_read(path, new)
        with new:
            if malformed := new.execute(f"DELETE {MALFORMED}").rowcount:
                lost += f" Records that made no sense: {malformed:,}."
        new.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would hide a full disk
    return lost.strip() or "No answer was lost."


def is_sound(db: sqlite3.Connection) -> bool:
    """Whether it is whole, and holds only what a journal of its version does."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    with closing(sqlite3.connect(":memory:")) as usual:
        usual.executescript("".join(database.MIGRATIONS[:version]))
        return (
            version > 0
            and db.execute(SCHEMA).fetchall() == usual.execute(SCHEMA).fetchall()
            and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            and not db.execute(f"SELECT 1 {MALFORMED}").fetchone()
        )
