"""What earlier imports have settled. It is a row of the journal, so it moves with a backup."""

import sqlite3
from contextlib import suppress

import msgspec


class Acquaintance(msgspec.Struct):
    classes: dict[str, int] = {}  # another folder's class, and its number here
    tables: dict[str, str] = {}  # likewise
    machines: dict[str, str] = {}  # a journal's id, and the computer that it was written on


def fact(db: sqlite3.Connection, side: str, name: str) -> str:
    """`side` is `main` for this folder's journal, and `theirs` for the backup's."""
    row = db.execute(f"SELECT value FROM {side}.facts WHERE name = ?", [name]).fetchone()
    return str(row[0]) if row else ""


def acquaintance_of(db: sqlite3.Connection, side: str) -> Acquaintance:
    known = Acquaintance()
    with suppress(msgspec.DecodeError):
        known = msgspec.json.decode(fact(db, side, "acquaintance"), type=Acquaintance)
    if machine := fact(db, side, "machine"):
        known.machines[fact(db, side, "id")] = machine
    return known
