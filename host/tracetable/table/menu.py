"""The teacher's menu, which needs only the three step buttons and no screen.

Seat 1's step moves down the items. Seats 2 and 3 (or any prev and next) move along an item's
values. Only the teacher's button confirms, and that is `Table`'s business.

The first page never changes, since scripts count their way round it. The second has what is newer.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson
from tracetable_engine.presses import Action, Press
from tracetable_engine.units import Week

SEATINGS = ((1, 2, 3), (1, 2), (1, 3), (2, 3), (1,), (2,), (3,))
Value = TypeVar("Value")


class Item(StrEnum):
    RESET = "start again"
    RESTORE = "restore"
    LESSON = "lesson"
    MODE = "mode"
    SEATS = "seats"
    LEAVE = "leave the menu"
    LAY = "lay the board"
    WEEK = "week"
    NEWER = "more lessons"
    CLASS = "class"
    CHANGE = "change what was built"
    ANOTHER = "another like this"


PAGES = (
    (Item.RESET, Item.RESTORE, Item.LESSON, Item.MODE, Item.SEATS, Item.LEAVE),
    (Item.WEEK, Item.NEWER, Item.LAY, Item.CLASS, Item.CHANGE, Item.ANOTHER, Item.LEAVE),
)
PAGE_TURNERS = (Item.RESET, Item.LEAVE)  # they have no value, so seat 3 may turn the page there


class ClassOnOffer(NamedTuple):
    id: str  # "" for a new class
    number: int
    given_name: str = ""


@dataclass(frozen=True)
class CoursePage:
    """A week, and then a lesson of that week. Only the picked week's lessons are ever read."""

    weeks: tuple[Week, ...]
    week: Week
    lessons_of: Callable[[Week], tuple[Lesson, ...]] = field(compare=False)
    picked: int = 0

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return self.lessons_of(self.week)

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.picked % len(self.lessons)]


@dataclass(frozen=True)
class Menu:
    lessons: tuple[Lesson, ...]
    modes: tuple[Mode, ...]
    lesson: Lesson
    mode: Mode
    seats: tuple[int, ...]
    course: CoursePage
    classes: tuple[ClassOnOffer, ...] = ()
    picked_class: ClassOnOffer | None = None
    may_change: bool = False  # for a table that has no pause and back to do it with
    may_vary: bool = False
    page: int = 0
    item: Item = Item.RESET

    @property
    def items(self) -> tuple[Item, ...]:
        offered = {Item.CLASS: bool(self.picked_class), Item.CHANGE: self.may_change}
        offered[Item.ANOTHER] = self.may_vary
        return tuple(item for item in PAGES[self.page] if offered.get(item, True))

    def after(self, press: Press) -> "Menu":
        match press.action, press.seat:
            case Action.MORE, _:
                return replace(self, page=1 - self.page, item=PAGES[1 - self.page][0])
            case Action.STEP, 1:
                return replace(self, item=_along(self.items, self.item, 1))
            case (Action.STEP, 2) | (Action.PREV, _):
                return self._with_value(-1)
            case (Action.STEP, 3) | (Action.NEXT, _):
                return self._with_value(1)
        return self

    def _with_value(self, by: int) -> "Menu":
        course = self.course
        match self.item:
            case Item.LESSON:
                return replace(self, lesson=_along(self.lessons, self.lesson, by))
            case Item.WEEK:
                week = _along(course.weeks, course.week, by)
                return replace(self, course=replace(course, week=week, picked=0))
            case Item.NEWER:
                return replace(self, course=replace(course, picked=course.picked + by))
            case Item.CLASS if self.picked_class:
                return replace(self, picked_class=_along(self.classes, self.picked_class, by))
            case Item.MODE:
                return replace(self, mode=_along(self.modes, self.mode, by))
            case Item.SEATS:
                return replace(self, seats=_along(SEATINGS, self.seats, by))
        return self


def _along(values: tuple[Value, ...], value: Value, by: int) -> Value:
    return values[(values.index(value) + by) % len(values)]
