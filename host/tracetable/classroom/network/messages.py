"""What hub and tables say to each other: JSON with a version, and a fixed shape for each kind.

A table writes only under `tracetable/table-N/up/`, and reads only `…/down/` and the hub's presence.
A key that a shape does not have is passed over, so a later release may add one with a default.
"""

import json
from dataclasses import asdict
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from tracetable.classroom.orders import Verb
from tracetable.store.journal.register import Shelf
from tracetable.table.needs import Needs
from tracetable_engine.game import Mode

VERSION = 1
LONGEST = 1_000_000  # bytes: room for the longest lesson, however it is escaped
HUB = "hub"
PRESENCE = "tracetable/all/hub"
PAST_THE_END = 2**62  # of any journal, and still a number that SQLite can hold

Shape = TypeVar("Shape")
Place = Annotated[int, Meta(ge=0, le=PAST_THE_END)]  # in a journal
Count = Annotated[int, Meta(ge=0, lt=2**36)]  # small enough to be read as a date
Row = tuple[Count, str, Count, str, Count, str]  # sequence number, game, class, kind, time, body


class Message(Struct):
    """Its fields are named as they are on the wire, so none is ever renamed."""


class Presence(Message):
    online: bool


class Status(Message):
    online: bool
    journal: str
    game: str
    clock: float
    flags: list[str]
    held: bool
    # A table that does not say which it knows is of the first release.
    activities: tuple[str, ...] = ("ant", "flowchart", "garden")
    warnings: tuple[str, ...] = ()  # about its own disk
    class_number: Count | None = None  # None from the first release
    course: str = ""  # its edition. A table that has no course has no tasks either
    languages: tuple[str, ...] = ()  # their codes. A table that has none meets no needs either


class Want(Message):
    journal: str
    after: Place
    name: str
    classes: tuple[tuple[Count, str, str, Shelf], ...] = ()  # number, name, id and shelf
    needs: dict[Count, Needs] = {}  # at this table, for each class that has any


class Records(Message):
    journal: str
    after: Place
    upto: Place
    records: list[Row]


class OwnLesson(Message):
    name: str
    text: str


class Ordered(Message):
    id: str
    game: str
    by: float  # on the table's own monotonic clock, so no wall time is involved
    verb: Verb
    lesson: str | None = None
    text: str | None = None
    mode: Mode | None = None
    seats: tuple[int, ...] | None = None
    class_number: Count | None = None
    back_to: str | None = None  # without it, an undo brings back the game last replaced
    week: str | None = None
    hush: float = 0  # seconds to send nothing but the reply, so that every table's gets through


class Obeyed(Message):
    id: str
    game: str
    changed: bool
    saved: bool = True


# By the last word of the topic.
SHAPES: dict[str, type[Message]] = {
    "hub": Presence,
    "status": Status,
    "want": Want,
    "records": Records,
    "lesson": OwnLesson,
    "order": Ordered,
    "reply": Obeyed,
}


class _AnyVersion(Struct):
    v: int


def user_of(number: str | int) -> str:
    return f"table-{number}"


def up(number: str, kind: str) -> str:
    return f"tracetable/{user_of(number)}/up/{kind}"


def down(number: str, kind: str) -> str:
    return f"tracetable/{user_of(number)}/down/{kind}"


def pack(message: Message) -> bytes:
    # msgspec's own encoder raises on half a character, which a file's name can hold.
    values = {"v": VERSION, **msgspec.structs.asdict(message)}
    return json.dumps(values, separators=(",", ":"), default=asdict).encode()


def unpack(kind: str, payload: bytes) -> Message:
    """Raises ValueError, saying why, for anything but a whole message of this kind."""
    if len(payload) > LONGEST:
        raise ValueError(f"it is {len(payload):,} bytes long")
    if read_as(_AnyVersion, payload).v != VERSION:
        raise ValueError(f"its version is not {VERSION}; update hub and tables together")
    if kind not in SHAPES:
        raise ValueError("its kind is not known")
    return read_as(SHAPES[kind], payload)


def read_as(shape: type[Shape], text: str | bytes) -> Shape:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as why:
        raise ValueError(str(why)) from None
