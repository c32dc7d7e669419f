"""What the teacher wants of a table, and what the table says came of it."""

import dataclasses
from enum import StrEnum, auto
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracetable.table.menu import SEATINGS
from tracetable.table.needs import Needs
from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson, Origin, read_lesson

_read_lesson = lru_cache(maxsize=32)(read_lesson)


class LessonCopy(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A lesson as it is stored or sent, so that the reader needs no file of it."""

    lesson: str  # its name
    text: str
    variant: int | None = None
    varied_from: str = ""
    made_by: Origin | None = None

    def read(self) -> Lesson:
        return dataclasses.replace(
            _read_lesson(self.text, self.lesson),
            variant=self.variant,
            varied_from=self.varied_from,
            made_by=self.made_by,
        )


def copy_of(lesson: Lesson) -> LessonCopy:
    return LessonCopy(
        lesson=lesson.id,
        text=lesson.text,
        variant=lesson.variant,
        varied_from=lesson.varied_from,
        made_by=lesson.made_by,
    )


class Start(Struct, frozen=True, omit_defaults=True):
    """What a class starts on at a table that it has not played at."""

    lesson: str = ""
    mode: Mode | None = None  # the teacher's. Without one, each lesson is in its usual mode
    week: str = ""  # the id of the one that `lesson` is played in, if any


class Neighbours(Struct, frozen=True, omit_defaults=True):
    """What a table knows of the others in its room. By default, there are none."""

    number: int = 1  # its own
    highest: int = 0  # of the room's tables' numbers, if it has more than one table
    challenge: LessonCopy | None = None  # another trio's program, which waits for this table


class GameChange(Struct, frozen=True, omit_defaults=True):
    """The part of an assignment that a table takes only once, in the order of these fields."""

    back_to: str | None = None  # an earlier game's id. "" stands for the game that is there
    week: str = ""
    lesson: LessonCopy | None = None
    is_aside: bool = False  # the table keeps its place in its week
    mode: Mode | None = None
    in_usual_mode: bool = False  # of `lesson`, in place of the mode that the table is in
    restart: bool = False
    seats: tuple[int, ...] = ()

    id: str = ""
    order: str = ""  # the history entry that it belongs to
    replaces: tuple[str, ...] = ()  # the games, or the changes' games, that it was meant for

    def __post_init__(self) -> None:
        if self.seats and self.seats not in SEATINGS:
            raise ValueError("no table has those seats")

    @property
    def is_about_the_game(self) -> bool:
        return self.back_to is not None or bool(
            self.week or self.lesson or self.mode or self.restart
        )

    def then(self, later: "GameChange") -> "GameChange":
        """Return one change that does this and then `later`, for a table that missed this one."""
        if later.back_to is not None:
            return later
        earlier = replace(self, lesson=None, is_aside=False) if later.week or later.lesson else self
        if later.in_usual_mode:
            earlier = replace(earlier, mode=None)
        values = msgspec.structs.asdict(later)
        return replace(earlier, **{name: value for name, value in values.items() if value})


class Assignment(Struct, frozen=True):
    """All that the teacher wants of one table."""

    class_id: str
    start: Start
    needs: Needs
    paused: bool
    change: GameChange | None = None
    neighbours: Neighbours = Neighbours()


UNASSIGNED = Assignment("", Start(), Needs(), paused=False)  # of a table that is in no room


class Result(StrEnum):
    CHANGED = auto()
    UNCHANGED = auto()
    MOVED_ON = auto()  # to a game begun since the change was written, so it was left alone


class Receipt(Struct, frozen=True):
    """What came of an assignment at a table."""

    result: Result
    change: str = ""  # its id
    game_before: str = ""
    seats_before: tuple[int, ...] = ()
    game: str = ""
