"""What the console can tell a table to do, and what came of it."""

import os
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson
from tracetable_engine.units import Week


class Verb(StrEnum):
    """These go to other Pis by name, so they never change."""

    RESET = auto()
    UNDO = auto()
    SET = auto()
    HOLD = auto()
    RELEASE = auto()
    NEW_CLASS = auto()  # or an earlier one, which goes on from where it was


def new_id() -> str:
    return os.urandom(8).hex()


@dataclass(frozen=True)
class Order:
    verb: Verb
    lesson: Lesson | None = None
    mode: Mode | None = None
    seats: tuple[int, ...] | None = None
    class_number: int | None = None
    back_to: str | None = None  # the game that an undo brings back
    id: str = field(default_factory=new_id)
    week: Week | None = None  # to go through. A Pi that does not have it plays `lesson` alone
    varied: bool = False  # each table is to have a variant of its own


class Reply(NamedTuple):
    game: str  # the one that stands after the order
    changed: bool
    saved: bool = True  # on that table's own disk, if it has one
