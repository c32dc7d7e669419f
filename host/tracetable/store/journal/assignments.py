"""What the teacher wants of a table, what the table says of it, and what Undo goes back to."""

import zlib
from enum import StrEnum, auto

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracetable.store.journal.records import LessonCopy
from tracetable.table.menu import SEATINGS
from tracetable.table.needs import Needs
from tracetable_engine.game import Mode


class Start(Struct, frozen=True, omit_defaults=True):
    """What a class starts on at a table that it has not played at."""

    lesson: str = ""
    mode: Mode | None = None
    week: str = ""  # the id of the one that `lesson` is played in, if any


class GameChange(Struct, frozen=True, omit_defaults=True):
    """The part of an assignment that a table takes only once, in the order of these fields."""

    back_to: str | None = None  # an earlier game's id. "" stands for the game that is there
    week: str = ""
    lesson: LessonCopy | None = None
    is_aside: bool = False  # the table keeps its place in its week
    mode: Mode | None = None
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
        """One change that does what this and a later one do, for a table that missed this."""
        if later.back_to is not None:
            return later
        earlier = replace(self, lesson=None, is_aside=False) if later.week or later.lesson else self
        values = msgspec.structs.asdict(later)
        return replace(earlier, **{name: value for name, value in values.items() if value})


class Assignment(Struct, frozen=True):
    """All that the teacher wants of one table."""

    class_id: str
    start: Start
    needs: Needs
    paused: bool
    change: GameChange | None = None


def revision_of(*values: object) -> int:
    """A number that changes whenever any of these values does."""
    return zlib.crc32(msgspec.json.encode(values))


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


class Snapshot(Struct, frozen=True, omit_defaults=True):
    """As much of the room as one order touches."""

    tables: dict[str, GameChange] = {}  # what would take each back to this moment
    start: Start | None = None
    class_id: str = ""  # for a change of class, which also ends a pause
    paused: frozenset[str] = frozenset()


class HistoryEntry(Struct, frozen=True, omit_defaults=True):
    """An order. Undo and Redo each swap `other` with the room as it then is."""

    id: str
    words: str
    class_id: str  # the class whose history lists it
    other: Snapshot
    is_undone: bool = False
