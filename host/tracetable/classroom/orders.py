"""What the console can tell a table to do."""

import os
from dataclasses import dataclass, field
from enum import StrEnum, auto

from tracetable.table.table import Table
from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson


class Verb(StrEnum):
    RESET = auto()
    UNDO = auto()
    SET = auto()
    HOLD = auto()
    RELEASE = auto()
    NEW_CLASS = auto()


@dataclass(frozen=True)
class Order:
    verb: Verb
    lesson: Lesson | None = None
    mode: Mode | None = None
    seats: tuple[int, ...] | None = None
    class_number: int | None = None
    id: str = field(default_factory=lambda: os.urandom(8).hex())


def carry_out(order: Order, table: Table) -> bool:
    """Whether it changed anything."""
    game = table.game
    match order.verb:
        case Verb.RESET:
            return table.reset()
        case Verb.UNDO:
            return table.undo()
        case Verb.HOLD | Verb.RELEASE:
            return table.hold(order.verb is Verb.HOLD)
        case Verb.NEW_CLASS:
            return table.welcome_class(order.class_number or table.sitting.class_number)
        case Verb.SET:
            begun = table.set_lesson(order.lesson or game.lesson, order.mode or game.mode)
            return table.set_seats(order.seats or game.seats) or begun
