"""A game as records, and back again.

`open` has a copy of the lesson's text, the mode and the seats. Each event is one record.
`current` says which game a table is showing, and which one `restore` would bring back.
A mark is a `current` said again with a word as its key, since every release takes that shape.
So is a bookmark, with a key such as `week 1.3 0`, just after the opening of its game.
"""

import hashlib
import json
import re
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from tracetable.table.bookmark import Bookmark
from tracetable.table.sitting import Sitting
from tracetable_engine.activity import Json
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Mode, apply, new_game
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused

OPEN, CURRENT = "open", "current"
# What replaying damaged records can raise.
UNPLAYABLE = (Refused, ValueError, LookupError, TypeError, ArithmeticError)
UNREADABLE = (sqlite3.Error, *UNPLAYABLE)
BATCH_BYTES = 100_000
_lesson = lru_cache(maxsize=32)(read_lesson)


class Mark(StrEnum):
    VISIT = auto()  # the class that is at the table begins one
    STOP = auto()  # TraceTable was stopped, and did not merely lose its power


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


class Standing(NamedTuple):
    """A table at one moment, from which a journal that has lost its games is given them again.

    A game's events are only ever added to, so another thread needs no more than their number.
    """

    desk: str
    games: list[tuple[Sitting, int]]  # the one on the table, and then any before it

    @property
    def current(self) -> Record:
        return self.keyed(lesson_key(self.games[0][0].opening))

    def keyed(self, key: str) -> Record:
        sitting, *before = (sitting for sitting, _ in self.games)
        body = {"previous": before[0].id if before else None, "key": key}
        return _record(self.desk, sitting, CURRENT, body)


def lesson_key(game: Game) -> str:
    return hashlib.sha256(f"{game.mode} {game.lesson.text}".encode()).hexdigest()[:32]


def records_of(desk: str, sitting: Sitting, after: int | None, upto: int) -> Iterator[Record]:
    """Those of its events between these counts. With None, from its very opening."""
    if after is None:
        game, lesson = sitting.opening, sitting.opening.lesson
        body = {"lesson": lesson.id, "title": lesson.title, "text": lesson.text, "mode": game.mode}
        yield _record(desk, sitting, OPEN, body | {"seats": game.seats, "rotation": game.rotation})
        if bookmark := sitting.bookmark:
            yield Standing(desk, [(sitting, 0)]).keyed(f"week {bookmark.week} {bookmark.place}")
    for event in sitting.events[after:upto]:
        said = {name: v for name, v in vars(event).items() if v is not None and name != "kind"}
        yield _record(desk, sitting, event.kind, said)


def _record(desk: str, sitting: Sitting, kind: str, body: Json) -> Record:
    text = json.dumps(body, separators=(",", ":"))
    return Record(desk, sitting.id, sitting.class_number, kind, int(time.time()), text)


def bookmark_in(key: str) -> Bookmark | None:
    found = re.fullmatch(r"week (\S+) ([0-9]{1,3})", key)
    return Bookmark(found[1], int(found[2])) if found else None


def opened(body: Json) -> Game:
    lesson = _lesson(body["text"], body["lesson"])
    return new_game(lesson, Mode(body["mode"]), tuple(body["seats"]), body["rotation"])


def replayed(game: Game, event: Event) -> Game:
    asked = game.position.question
    if event.is_answer and (event.step, event.question) != (asked and (asked.step, asked.name)):
        raise ValueError("some of this game's records are missing")
    return apply(game, event)


def load_sitting(db: sqlite3.Connection, desk: str, game: str | None) -> Sitting | None:
    rows = db.execute(
        "SELECT kind, class, body FROM records WHERE game = ? AND +desk = ? ORDER BY id",
        (game, desk),
    )
    sitting, bookmark = None, None
    for kind, class_number, text in rows:
        body = json.loads(text)
        if kind == OPEN:
            sitting = Sitting(str(game), opened(body), class_number, stored=0)
        elif kind == CURRENT:
            bookmark = bookmark or bookmark_in(body["key"])
        elif sitting:
            event = Event(Happening(kind), **body)
            sitting.took(replayed(sitting.game, event), (event,))
            sitting.stored = len(sitting.events)
    if sitting:
        sitting.bookmark = bookmark
    return sitting


def latest_games(
    db: sqlite3.Connection, desk: str, like: Game | None = None, class_number: int | None = None
) -> list[str]:
    """The id of a table's latest game, and of any before it: of this lesson or class, if given."""
    alike = "AND json_extract(body, '$.key') = :key" if like else ""
    theirs = "AND class = :class" if class_number else ""
    row = db.execute(
        f"""SELECT game, json_extract(body, '$.previous') FROM records
            WHERE kind = 'current' AND desk = :desk {alike} {theirs} ORDER BY id DESC LIMIT 1""",
        {"desk": desk, "key": like and lesson_key(like), "class": class_number},
    ).fetchone()
    return [*filter(None, row or ())]


def latest_opening(
    db: sqlite3.Connection, desk: str, class_number: int, lesson: str, mode: Mode
) -> Game | None:
    row = db.execute(
        """SELECT body FROM records WHERE kind = 'open' AND desk = ? AND class = ?
           AND json_extract(body, '$.lesson') = ? AND json_extract(body, '$.mode') = ?
           ORDER BY id DESC LIMIT 1""",
        (desk, class_number, lesson, mode),
    ).fetchone()
    return opened(json.loads(row[0])) if row else None


def load_latest(
    db: sqlite3.Connection, desk: str, like: Game | None = None, class_number: int | None = None
) -> tuple[Sitting | None, Sitting | None]:
    """Those games. The first release let the one before be another class's: that is left out."""
    game, before, *_ = [*latest_games(db, desk, like, class_number), None, None]
    sitting, previous = load_sitting(db, desk, game), None
    if game and not sitting:
        raise ValueError("this game's opening is missing")
    with suppress(*UNPLAYABLE):  # which is no reason to lose the game on the table
        previous = load_sitting(db, desk, before)
    is_theirs = sitting and previous and previous.class_number == sitting.class_number
    return sitting, previous if is_theirs else None


def visit_marks(db: sqlite3.Connection, class_number: int) -> dict[str, list[int]]:
    """For each table, the places in the journal at which it began a visit of this class."""
    marks = defaultdict[str, list[int]](list)
    for desk, id in db.execute(
        """SELECT desk, id FROM records WHERE kind = 'current' AND class = ?
           AND json_extract(body, '$.key') = 'visit' ORDER BY id""",
        [class_number],
    ):
        marks[desk].append(id)
    return dict(marks)


def class_cut_off(db: sqlite3.Connection) -> int | None:
    """The class that answered last on this machine, unless TraceTable has been stopped since."""
    kind, class_number = db.execute(
        """SELECT kind, class FROM records WHERE journal = ? AND (kind IN ('answer', 'miss')
           OR kind = 'current' AND json_extract(body, '$.key') = 'stop') ORDER BY seq DESC""",
        [journal_id(db)],
    ).fetchone() or (CURRENT, None)
    return None if kind == CURRENT else class_number


def journal_id(db: sqlite3.Connection) -> str:
    return str((db.execute("SELECT value FROM facts WHERE name = 'id'").fetchone() or [""])[0])


def records_after(db: sqlite3.Connection, desk: str, seq: int | None) -> tuple[str, int, list[Any]]:
    """The journal's id, its last sequence number, and some of a table's records after `seq`."""
    db.execute("BEGIN")  # so that all three are of the same moment
    id = journal_id(db)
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
