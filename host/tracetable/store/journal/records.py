"""A game as records, and back again.

`open` has a copy of the lesson's text, the mode and the seats. Each event is one record.
`current` says which game a table is showing, and which one `restore` would bring back.
"""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from tracetable.table.sitting import Sitting
from tracetable_engine.activity import Json
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Mode, apply, new_game
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused

OPEN, CURRENT = "open", "current"
# What replaying damaged records can raise.
UNREADABLE = (sqlite3.Error, Refused, ValueError, LookupError, TypeError, ArithmeticError)
BATCH_BYTES = 100_000
_lesson = lru_cache(maxsize=32)(read_lesson)


class Record(NamedTuple):
    desk: str
    game: str
    class_number: int
    kind: str
    at: int
    body: str
    origin: tuple[str, int] | None = (
        None  # for a copy: the other journal's id, and its number there
    )


def lesson_key(game: Game) -> str:
    return hashlib.sha256(f"{game.mode} {game.lesson.text}".encode()).hexdigest()[:32]


def unstored(desk: str, sitting: Sitting) -> Iterator[Record]:
    """What the journal has not yet been given of this game."""
    if sitting.stored is None:
        game, lesson = sitting.opening, sitting.opening.lesson
        body = {"lesson": lesson.id, "title": lesson.title, "text": lesson.text, "mode": game.mode}
        yield _record(desk, sitting, OPEN, body | {"seats": game.seats, "rotation": game.rotation})
    for event in sitting.events[sitting.stored or 0 :]:
        said = {name: v for name, v in vars(event).items() if v is not None and name != "kind"}
        yield _record(desk, sitting, event.kind, said)
    sitting.stored = len(sitting.events)


def current(desk: str, sitting: Sitting, previous: Sitting | None) -> Record:
    body = {"previous": previous and previous.id, "key": lesson_key(sitting.game)}
    return _record(desk, sitting, CURRENT, body)


def _record(desk: str, sitting: Sitting, kind: str, body: Json) -> Record:
    text = json.dumps(body, separators=(",", ":"))
    return Record(desk, sitting.id, sitting.class_number, kind, int(time.time()), text)


def load_sitting(db: sqlite3.Connection, desk: str, game: str | None) -> Sitting | None:
    rows = db.execute(
        "SELECT kind, class, body FROM records WHERE game = ? AND +desk = ? ORDER BY id",
        (game, desk),
    )
    sitting = None
    for kind, class_number, text in rows:
        body = json.loads(text)
        if kind == OPEN:
            lesson = _lesson(body["text"], body["lesson"])
            opening = new_game(lesson, Mode(body["mode"]), tuple(body["seats"]), body["rotation"])
            sitting = Sitting(str(game), opening, class_number, stored=0)
        elif sitting and kind != CURRENT:
            event = Event(Happening(kind), **body)
            sitting.took(apply(sitting.game, event), (event,))
            sitting.stored = len(sitting.events)
    return sitting


def load_latest(
    db: sqlite3.Connection, desk: str, like: Game | None = None
) -> tuple[Sitting | None, Sitting | None]:
    """A table's latest game and the one before it. With `like`, its latest of that lesson."""
    alike = "AND json_extract(body, '$.key') = :key" if like else ""
    row = db.execute(
        f"""SELECT game, json_extract(body, '$.previous') FROM records
            WHERE kind = 'current' AND desk = :desk {alike} ORDER BY id DESC LIMIT 1""",
        {"desk": desk, "key": like and lesson_key(like)},
    ).fetchone()
    game, previous = row or (None, None)
    return load_sitting(db, desk, game), load_sitting(db, desk, previous)


def records_after(db: sqlite3.Connection, desk: str, seq: int | None) -> tuple[str, int, list[Any]]:
    """The journal's id, its last sequence number, and some of a table's records after `seq`."""
    db.execute("BEGIN")  # so that all three are of the same moment
    (id,) = db.execute("SELECT value FROM facts WHERE name = 'id'").fetchone() or [""]
    (last,) = db.execute("SELECT max(seq) FROM records WHERE journal = ?", [id]).fetchone()
    batch, size = [], 0
    for row in db.execute(
        """SELECT seq, game, class, kind, at, body FROM records
           WHERE journal = ? AND seq > ? AND +desk = ? ORDER BY seq LIMIT 500""",
        (id, seq, desk),
    ):
        batch.append(row)
        if (size := size + len(row[-1])) > BATCH_BYTES:
            break
    return id, last or 0, batch
