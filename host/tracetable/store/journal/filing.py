"""The statements that change the journal, all within the writer's transaction.

`add_records` is the one way in, for this machine's records, a joined Pi's and a backup's.
Only the register changes a record that is there: by the teacher's Move, Merge and Delete.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from functools import cache, partial

from tracetable.store.journal.games import Place, place_of, tables_with_answers
from tracetable.store.journal.records import CURRENT, Current, Record, encode, new_id
from tracetable.store.journal.register import Register, Shelf, stored_register

INSERT = """INSERT OR IGNORE INTO records (
    id, class, desk, own_class, own_desk, game, kind, follows, at, body, folder, visit, tick
) SELECT ?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? WHERE ?1 NOT IN erased"""
OWN = "ifnull(own_class, class), ifnull(own_desk, desk)"
REFILE = f"""UPDATE records SET class = ?, desk = ?, own_class = ?, own_desk = ?
             WHERE class = ? AND ({OWN}) = (?, ?)"""
MOVE = "UPDATE records SET class = ?, desk = ?, own_class = ?, own_desk = ? WHERE id = ?"
# A game that another class went on with keeps its opening, which has the lesson and no answer.
KEEP_OPENINGS = """UPDATE records AS opening SET class = '', own_class = NULL, own_desk = NULL
                   WHERE class = :class AND kind = 'open' AND EXISTS (
                       SELECT 1 FROM records WHERE game = opening.game AND +class != :class)"""


def add_records(db: sqlite3.Connection, register: Register, records: Iterable[Record]) -> None:
    """Add each record that the journal lacks, unless the teacher has deleted it or its class."""
    columns = cache(partial(_filing_columns, register))
    moved = {id: (it.class_id, it.table) for it in register.moves.values() for id in it.records}
    deleted = {class_.id for class_ in register.classes if class_.shelf is Shelf.DELETED}

    def rows() -> Iterator[tuple[object, ...]]:
        for record in records:
            filed = columns(*moved.get(record.id, (record.class_id, record.desk)))
            if filed[0] not in deleted:
                yield record.id, *filed, *record[3:]

    db.executemany(INSERT, rows())


def _filing_columns(register: Register, class_id: str, desk: str) -> tuple[str | None, ...]:
    """Return the class, desk, own_class and own_desk of a record of this class's table."""
    filed = register.filed_under(class_id, desk)
    return *filed, *((class_id, desk) if filed != (class_id, desk) else (None, None))


def put_table_at(
    db: sqlite3.Connection, register: Register, class_id: str, desk: str, place: Place
) -> None:
    """Set a class's table back to `place`, if later records have moved it."""
    now = place_of(db, *register.filed_under(class_id, desk))
    if not now or (now.latest.last, now.previous) != (place.latest.last, place.previous):
        latest, body = place.latest, encode(Current(place.previous))
        current = Record(
            new_id(), class_id, desk, latest.game, CURRENT, latest.last, latest.at, body
        )
        add_records(db, register, [current])


def write_register(db: sqlite3.Connection, register: Register) -> None:
    """Store the register, and file the records as it now says."""
    old = stored_register(db)
    if old == register:
        return
    db.execute("REPLACE INTO facts VALUES ('register', ?)", [encode(register)])
    if not old:
        return
    for class_ in register.classes:
        was = old.get(class_.id) or class_
        if (was.merged_into, was.merged_tables) != (class_.merged_into, class_.merged_tables):
            _refile(db, old, register, class_.id)
    for move in old.newer_moves(register.moves).values():
        filed = _filing_columns(register, move.class_id, move.table)
        db.executemany(MOVE, ((*filed, id) for id in move.records))
    for class_ in register.classes:
        if class_.shelf is Shelf.DELETED and old[class_.id].shelf is not Shelf.DELETED:
            db.execute(KEEP_OPENINGS, {"class": class_.id})
            db.execute("INSERT INTO erased SELECT id FROM records WHERE class = ?", [class_.id])
            db.execute("DELETE FROM records WHERE class = ?", [class_.id])


def _refile(db: sqlite3.Connection, old: Register, new: Register, class_id: str) -> None:
    """Refile a class's records after a merge or unmerge. A table new to a class keeps its game."""
    class_, places = new[class_id], {}
    in_use = tables_with_answers(db, class_.merged_into)
    for desk, number in class_.merged_tables.items():
        if number in in_use:
            places[class_.merged_into, number] = place_of(db, class_.merged_into, number)
        else:
            places[class_id, desk] = place_of(db, class_id, desk)
    for was in {
        class_id,
        *(old.filed_under(class_id, desk)[0] for desk in old[class_id].merged_tables),
    }:
        for own in db.execute(
            f"SELECT DISTINCT {OWN} FROM records WHERE class = ?", [was]
        ).fetchall():
            db.execute(REFILE, (*_filing_columns(new, *own), was, *own))
    for table, place in places.items():
        if place:
            put_table_at(db, new, *table, place)
