"""The statements that put records into the journal, all within the writer's transaction."""

import os
import sqlite3
from collections.abc import Iterable
from itertools import count

from tracetable.store.journal.records import OPEN, Record, Standing, latest_games, records_of

INSERT = """INSERT OR IGNORE INTO records (journal, seq, desk, game, class, kind, at, body)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
# A table whose journal has a new id sends its games again, and they must not count twice.
DROP_EARLIER_COPY = "DELETE FROM records WHERE game = ? AND +desk = ? AND journal != ?"
OF_THE_GAME = "FROM records WHERE game = ? AND +desk = ? AND kind != 'current'"


def own_id(db: sqlite3.Connection, machine: str, *, renew: bool = False) -> str:
    """Made at the first start, and again on another machine: a copy must not pass for this."""
    facts: dict[str, str] = dict(
        db.execute("SELECT name, value FROM facts WHERE name IN ('id', 'machine')")
    )
    if "id" in facts and facts.get("machine") == machine and not renew:
        return facts["id"]
    id = os.urandom(8).hex()
    db.execute("UPDATE records SET journal = ? WHERE journal = ?", (id, facts.get("id")))
    db.execute("REPLACE INTO facts VALUES ('id', ?), ('machine', ?)", (id, machine))
    return id


def enter(db: sqlite3.Connection, id: str, records: Iterable[Record]) -> None:
    (last,) = db.execute("SELECT max(seq) FROM records WHERE journal = ?", [id]).fetchone()
    numbers = count((last or 0) + 1)
    for record in records:
        journal, seq = record.origin or (id, next(numbers))
        if record.origin and record.kind == OPEN:
            db.execute(DROP_EARLIER_COPY, (record.game, record.desk, journal))
        db.execute(INSERT, (journal, seq, *record[:-1]))


def make_whole(db: sqlite3.Connection, machine: str, standing: Standing) -> None:
    """Enter again whatever the journal lacks of a table's games, and of which one it shows."""
    whole: list[Record] = []
    for sitting, events in standing.games:
        game = sitting.id, standing.desk
        if db.execute(f"SELECT count(*) {OF_THE_GAME}", game).fetchone()[0] <= events:
            db.execute(f"DELETE {OF_THE_GAME}", game)
            whole += records_of(standing.desk, sitting, None, events)
    if whole or latest_games(db, standing.desk)[:1] != [standing.games[0][0].id]:
        # Under a new id, so that a hub takes these in place of its own copies.
        enter(db, own_id(db, machine, renew=bool(whole)), [*whole, standing.current])
