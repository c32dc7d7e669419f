"""What the teacher has set for the room: her classes, the one that is playing, a pause, and the
orders that she can undo. It is one row of the journal, written with the games that it touches.
"""

import json
import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple

from tracetable.table.needs import Needs, Seat, check_language
from tracetable_engine.activity import Json
from tracetable_engine.reading.faults import Refused, suggest
from tracetable_engine.reading.text import tidy

MOST_ORDERS = 60


class Shelf(StrEnum):
    IN_USE = auto()
    ARCHIVED = auto()
    DELETED = auto()  # its games are gone, and its number is never used again


@dataclass(frozen=True)
class Class:
    number: int
    given_name: str = ""
    id: str = field(default_factory=lambda: os.urandom(8).hex())  # the same in every backup
    shelf: Shelf = Shelf.IN_USE
    lesson: str = ""  # with `mode`, what a table starts on that this class has not played at
    mode: str = ""
    week: str = ""  # the id of the one that `lesson` is played in, if any
    language: str = ""  # its code, if she has given the class one
    needs: dict[str, Needs] = field(default_factory=dict)  # by table, without the class's language

    def __post_init__(self) -> None:
        check_language(self.language)

    @property
    def name(self) -> str:
        return self.given_name or f"Class {self.number}"

    def needs_at(self, table: str) -> Needs:
        return replace(self.needs.get(table, Needs()), language=self.language)

    def with_needs(self, table: str, needs: Needs) -> "Class":
        every = self.needs | {table: replace(needs, language="")}
        return replace(self, needs={at: its for at, its in every.items() if its != Needs()})

    def is_called(self, name: str) -> bool:
        return tidy(name).casefold() in (self.name.casefold(), self.given_name or str(self.number))


class Place(NamedTuple):
    """Where an order found a table, or left it. If it changed only the seats, `seats` has them."""

    game: str
    seats: tuple[int, ...] = ()


@dataclass(frozen=True)
class Given:
    """An order in the history. Undo takes its tables back to `before`, and Redo on to `after`."""

    id: str
    verb: str
    words: str
    class_number: int
    lesson: str = ""
    mode: str = ""
    seats: tuple[int, ...] = ()
    varied: bool = False
    other_class: int = 0  # for a change of class, the one that Undo or Redo goes to
    before: dict[str, Place] = field(default_factory=dict)  # by table number
    after: dict[str, Place] = field(default_factory=dict)
    waiting: tuple[str, ...] = ()  # the other Pis that have not answered
    turns: int = 0  # how often it has been undone or redone
    week: str = ""
    # What is passed on to each table that has yet to get it: a lesson's name and its text.
    passed: dict[str, tuple[str, str]] = field(default_factory=dict)

    @property
    def is_undone(self) -> bool:
        return self.turns % 2 == 1


@dataclass(frozen=True)
class Register:
    classes: tuple[Class, ...]
    playing: int
    held: tuple[str, ...] = ()  # the tables that she has paused
    history: tuple[Given, ...] = ()  # oldest first
    latest: str = ""  # the order that was last given, undone or redone
    from_hub: bool = False  # the classes are a hub's, and are changed only there

    @property
    def listed(self) -> list[Class]:
        return [its for its in self.classes if its.shelf is not Shelf.DELETED]

    @property
    def playing_class(self) -> Class:
        return self.numbered(self.playing)

    @property
    def next_number(self) -> int:
        return max(its.number for its in self.classes) + 1

    def numbered(self, number: int) -> Class:
        """One that only a table's records tell of is unnamed."""
        return next((its for its in self.classes if its.number == number), None) or Class(number)

    def called(self, name: str) -> Class | None:
        return next((its for its in self.listed if its.is_called(name)), None)

    def find(self, name: str) -> Class:
        if found := self.called(name):
            return found
        mend = suggest(name, (its.name for its in self.listed))
        raise Refused(name, f"no class has this name. {mend}")

    def with_classes(self, changed: Iterable[Class]) -> "Register":
        by_number = {its.number: its for its in (*self.classes, *changed)}
        return replace(self, classes=tuple(by_number[number] for number in sorted(by_number)))

    def order(self, id: str) -> Given | None:
        return next((given for given in self.history if given.id == id), None)

    def with_order(self, given: Given) -> "Register":
        history = {its.id: its for its in (*self.history, given)}
        return replace(self, history=tuple(history.values())[-MOST_ORDERS:])


def stored_register(db: sqlite3.Connection) -> Register | None:
    row = db.execute("SELECT value FROM facts WHERE name = 'register'").fetchone()
    try:
        return _register(**json.loads(row[0]))
    except (ValueError, TypeError, LookupError):
        return None


def read_register(db: sqlite3.Connection, at_least: int = 1) -> Register:
    """A journal of version 1 has none. Its classes are numbers, and the newest on any table plays.

    `at_least` is the class that the settings of that release held.
    """
    if register := stored_register(db):
        return register
    on_the_tables = "SELECT class, max(id) FROM records WHERE kind = 'current' GROUP BY desk"
    playing = max([at_least, *(number for number, _ in db.execute(on_the_tables))])
    played = db.execute("SELECT DISTINCT class FROM records WHERE kind = 'open'")
    numbers = sorted({playing, *(number for (number,) in played)})
    return Register(tuple(map(Class, numbers)), playing)


def write_register(db: sqlite3.Connection, register: Register) -> None:
    """A class that it newly calls deleted loses its records."""
    text = json.dumps(register, default=vars)  # `asdict` would copy every place of every order
    if db.execute("SELECT 1 FROM facts WHERE name = 'register' AND value = ?", [text]).fetchone():
        return
    deleted = [its for its in register.classes if its.shelf is Shelf.DELETED]
    stored = stored_register(db) if deleted else None
    db.execute("REPLACE INTO facts VALUES ('register', ?)", [text])
    for its in deleted:
        if not (stored and its in stored.classes):
            db.execute("DELETE FROM records WHERE class = ?", [its.number])


def _register(classes: list[Json], held: list[str], history: list[Json], **rest: Any) -> Register:
    return Register(
        tuple(map(_class, classes)),
        held=tuple(held),
        history=tuple(Given(**given | _tuples_of(given)) for given in history),
        **rest,
    )


def _class(its: Json) -> Class:
    needs = {
        table: Needs(**needs | {"seats": tuple(Seat(**seat) for seat in needs["seats"])})
        for table, needs in its.get("needs", {}).items()
    }
    return replace(Class(**its), shelf=Shelf(its["shelf"]), needs=needs)


def _tuples_of(given: Json) -> Json:
    """JSON has only lists."""
    places = {
        side: {desk: Place(game, tuple(seats)) for desk, (game, seats) in given[side].items()}
        for side in ("before", "after")
    }
    passed = {desk: tuple(lesson) for desk, lesson in given.get("passed", {}).items()}
    return places | {"passed": passed} | {name: tuple(given[name]) for name in ("seats", "waiting")}
