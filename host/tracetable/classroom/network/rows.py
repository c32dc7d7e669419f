"""Checks a table's records before the hub's journal takes them.

Unlike a message, a record may hold no unknown key: the hub stores it as it is, and replays it.
"""

from msgspec import Struct

from tracetable.classroom.network.messages import Count, Row, read_as
from tracetable.store.journal.records import CURRENT, OPEN, Record
from tracetable_engine.events import Happening


class _Opening(Struct, forbid_unknown_fields=True):
    lesson: str
    title: str
    text: str
    mode: str
    seats: list[int]
    rotation: Count


class _Current(Struct, forbid_unknown_fields=True):
    key: str
    previous: str | None = None


class _Event(Struct, forbid_unknown_fields=True):
    step: Count | None = None
    question: str | None = None
    seat: Count | None = None
    role: str | None = None
    choice: str | None = None
    right: str | None = None
    slip: str | None = None


_BODIES: dict[str, type[Struct]] = {OPEN: _Opening, CURRENT: _Current}
_BODIES |= dict.fromkeys(Happening, _Event)


def record_from(row: Row, desk: str, journal: str) -> Record:
    """The hub's copy of a row from that journal. Raises ValueError if it is malformed."""
    seq, game, class_number, kind, at, body = row
    if kind not in _BODIES:
        raise ValueError("a record in it is of a kind that is not known")
    read_as(_BODIES[kind], body)
    return Record(desk, game, class_number, kind, at, body, origin=(journal, seq))
