"""Enters a planned import into the journal, on the writer's thread, whole or not at all."""

import json
import sqlite3
from itertools import starmap
from pathlib import Path

import msgspec

from tracetable.store.backup.plan import Plan
from tracetable.store.journal import database
from tracetable.store.journal.entering import enter
from tracetable.store.journal.records import Mark, Record, journal_id, latest_games
from tracetable.store.journal.register import Register, write_register

PLAYED_SINCE = """SELECT 1 FROM main.records CROSS JOIN theirs.growing USING (game, desk)
                  WHERE id > ? AND kind != 'current'"""
DROP_THOSE_WITH_HOLES = """DELETE FROM main.records WHERE kind != 'current' AND (game, desk) IN (
                               SELECT game, desk FROM theirs.growing WHERE is_replaced)"""
TAKE = """INSERT INTO main.records (journal, seq, desk, game, class, kind, at, body)
          SELECT wanted.journal, seq, wanted.desk, game, wanted.class, kind, at, body
          FROM theirs.wanted CROSS JOIN theirs.records USING (id) ORDER BY wanted.id"""
PLACE = """SELECT desk, game, class, kind, at, body FROM main.records
           WHERE kind = 'current' AND desk = ? AND class = ? ORDER BY id DESC"""
ANSWERED_HERE = """SELECT 1 FROM main.records WHERE game = ? AND +desk = ? AND +journal = ?
                   AND kind IN ('answer', 'miss')"""


class Outdated(Exception):
    """The folder has changed since the plan was made, in a way that matters to it."""


def take(unpacked: Path, plan: Plan, register: Register, db: sqlite3.Connection) -> None:
    db.execute("PRAGMA journal_size_limit = 8000000")  # or the log would stay as big as the import
    db.execute("ATTACH ? AS theirs", [str(unpacked / database.NAME)])
    try:
        with db:
            if db.execute(PLAYED_SINCE, [plan.made_at]).fetchone():
                raise Outdated
            write_register(db, register)
            staying = _games_that_stay(db, plan)
            db.execute(DROP_THOSE_WITH_HOLES)
            db.execute(TAKE)
            enter(db, journal_id(db), [its for its in staying if _is_displaced(db, its)])
            known = msgspec.json.encode(plan.known).decode()
            db.execute("REPLACE INTO main.facts VALUES ('acquaintance', ?)", [known])
    except sqlite3.IntegrityError:  # a joined Pi has sent some of them meanwhile
        raise Outdated from None
    finally:
        db.execute("DETACH theirs")


def _games_that_stay(db: sqlite3.Connection, plan: Plan) -> list[Record]:
    """The `current` of each game that is on a table, and that pupils have answered in here."""
    places, id = filter(None, (_place(db, *its) for its in plan.places)), journal_id(db)
    return [its for its in places if db.execute(ANSWERED_HERE, (its.game, its.desk, id)).fetchone()]


def _place(db: sqlite3.Connection, desk: str, class_number: int) -> Record | None:
    """Not a mark, which would mean something more if it were said again."""
    currents = starmap(Record, db.execute(PLACE, (desk, class_number)))
    return next((its for its in currents if json.loads(its.body).get("key") not in [*Mark]), None)


def _is_displaced(db: sqlite3.Connection, current: Record) -> bool:
    return latest_games(db, current.desk, None, current.class_number)[:1] != [current.game]
