"""The journal read game by game, for whatever counts or lists answers."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tracetable.store.journal.records import OPEN, UNPLAYABLE
from tracetable_engine.activity import Json
from tracetable_engine.events import Event, Happening

EVERY_GAME = """SELECT game FROM records WHERE class = coalesce(?, class)
                GROUP BY game ORDER BY min(id)"""
OPENED_BY = "SELECT game FROM records WHERE class = ? AND kind = 'open' ORDER BY id"
OF_A_GAME = """SELECT desk, class, id, kind, seq, at, body FROM records
               WHERE game = ? AND kind NOT IN ('current', 'choose')
               ORDER BY CAST(desk AS INTEGER), id"""


class Entry(NamedTuple):
    id: int  # its place in this journal
    at: int  # wall time
    event: Event
    is_copy: bool  # of one that another table has


class Answered(NamedTuple):
    """One game at one table."""

    game: str
    desk: str
    class_number: int
    opening: Json  # empty if it is lost
    entries: list[Entry]  # enough to replay it
    damaged: int  # how many more answers there were

    @property
    def answers(self) -> list[Entry]:
        """A cloned card, or one that joined twice, gives the same ones again. They count once."""
        return [entry for entry in self.entries if entry.event.is_answer and not entry.is_copy]


def every_game(db: sqlite3.Connection, class_number: int | None = None) -> Iterator[Answered]:
    """Even those whose opening is lost, so it reads the whole journal."""
    for (game,) in db.execute(EVERY_GAME, [class_number]):
        yield from _at_each_table(db, game, class_number)


def games_opened_by(db: sqlite3.Connection, class_number: int) -> Iterator[Answered]:
    """It reads nothing of any other class."""
    for (game,) in dict.fromkeys(db.execute(OPENED_BY, [class_number])):
        yield from _at_each_table(db, game, class_number)


def _at_each_table(db: sqlite3.Connection, game: str, only: int | None) -> Iterator[Answered]:
    seen: set[tuple[int, int, str]] = set()
    for (desk, class_number), rows in groupby(db.execute(OF_A_GAME, [game]), itemgetter(0, 1)):
        opening, entries, damaged = {}, [], 0
        for _, _, id, kind, seq, at, body in rows:
            if kind == OPEN:
                with suppress(*UNPLAYABLE):
                    opening = dict(json.loads(body))
                continue
            is_copy = (seq, at, body) in seen
            seen.add((seq, at, body))
            try:
                entries.append(Entry(id, at, Event(Happening(kind), **json.loads(body)), is_copy))
            except UNPLAYABLE:
                damaged += kind in (Happening.ANSWER, Happening.MISS) and not is_copy
        if only in (None, class_number):
            yield Answered(game, desk, class_number, opening, entries, damaged)
