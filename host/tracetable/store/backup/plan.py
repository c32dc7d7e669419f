"""Works out all that importing a backup would add to a folder, and changes nothing there."""

from dataclasses import replace
from pathlib import Path

import msgspec

from tracetable.store.backup.acquaintance import Acquaintance, acquaintance_of
from tracetable.store.backup.archive import Label
from tracetable.store.backup.classes import ClassesMet
from tracetable.store.backup.games import NewRecords
from tracetable.store.backup.lessons import set_out_lessons
from tracetable.store.backup.tables import BESIDE, TablesMet
from tracetable.store.journal import database
from tracetable.store.journal.register import Class, Shelf, read_register
from tracetable.store.settings import load_settings


class Plan(msgspec.Struct):
    """The records themselves are listed in the unpacked journal."""

    made_at: int  # the id of this folder's latest record then
    classes_then: list[Class]
    classes: list[Class]
    playing: int | None  # in a new folder, the class that was playing in the backup
    added: list[Class]
    left_out: list[str]
    known: Acquaintance
    tables: dict[str, str]  # each that brings answers, and its number here
    names: dict[str, str]
    picos: dict[str, str]
    answers: list[tuple[int, str, int]]  # a class, a table, and how many
    places: list[tuple[str, int]]  # the tables and classes that are given records
    growing: list[tuple[str, str]]  # the games here that go further, each with its table
    lessons: dict[str, str]  # each one's name here, and in the backup


def plan_for(folder: Path, unpacked: Path, label: Label, *, with_deleted: bool) -> Plan:
    settings = load_settings(folder)
    # Only `theirs` is written, and one transaction sees this folder as it is at one moment.
    with database.reading(folder / database.NAME) as db, db:
        db.execute("ATTACH ? AS theirs", [str(unpacked / database.NAME)])
        db.execute("BEGIN")
        (made_at,) = db.execute("SELECT ifnull(max(id), 0) FROM main.records").fetchone()
        register = read_register(db, settings.released_class)
        known, theirs = acquaintance_of(db, "main"), acquaintance_of(db, "theirs")
        known.machines |= theirs.machines
        classes, tables = ClassesMet(db, register, known), TablesMet(db, settings, known)
        tables.meet()
        renumbered = [_at_our_tables(its, tables.numbers) for its in label.classes]
        classes.meet(renumbered, with_deleted=with_deleted)
        records = NewRecords(db, classes.numbers, tables)
        records.find()
        growing = db.execute("SELECT game, desk FROM theirs.growing WHERE is_known").fetchall()
    tables.remember({number for number, _ in records.places})
    _learn(known, theirs, classes.numbers, tables.numbers)
    answers = [(*where, count) for where, count in sorted(records.answers.items()) if count]
    given = {number for _, number, _ in answers}
    return Plan(
        made_at=made_at,
        classes_then=[*register.classes],
        classes=[*classes.register.classes],
        playing=classes.numbers.get(label.playing) if register.playing in classes.blank else None,
        added=[its for its in classes.added if its.shelf is not Shelf.DELETED],
        left_out=classes.left_out,
        known=known,
        tables={desk: number for desk, number in tables.numbers.items() if number in given},
        names={n: label.names[desk] for desk, n in tables.numbers.items() if desk in label.names},
        picos={id: tables.numbers[at] for id, at in label.picos.items() if at in tables.numbers},
        answers=answers,
        places=sorted(records.places),
        growing=growing,
        lessons=set_out_lessons(unpacked, folder),
    )


def _at_our_tables(its: Class, numbers: dict[str, str]) -> Class:
    needs = {numbers[desk]: needs for desk, needs in its.needs.items() if desk in numbers}
    return replace(its, needs=needs)


def _learn(
    known: Acquaintance, theirs: Acquaintance, classes: dict[int, int], tables: dict[str, str]
) -> None:
    """So that a new laptop knows the Pis that the old one gathered."""
    for name, number in theirs.classes.items():
        if number in classes:
            known.classes.setdefault(name, classes[number])
    for name, desk in theirs.tables.items():
        if tables.get(desk) == desk and not name.startswith(BESIDE):
            known.tables.setdefault(name, desk)
