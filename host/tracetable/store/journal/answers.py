"""The journal read game by game, for whatever counts or lists answers."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tracetable.store.journal.records import OPEN, UNPLAYABLE
from tracetable_engine.events import Event, Happening

EVERY_GAME = "SELECT game FROM records GROUP BY game ORDER BY min(id)"
OF_A_GAME = """SELECT desk, class, kind, seq, at, body FROM records
               WHERE game = ? AND kind IN ('open', 'answer', 'miss')
               ORDER BY CAST(desk AS INTEGER), id"""


class Answered(NamedTuple):
    """One table's answers in one game. A game whose opening is lost has no lesson or mode."""

    game: str
    desk: str
    class_number: int
    lesson: str
    title: str
    mode: str
    answers: list[tuple[int, Event]]  # each with its wall time
    damaged: int  # how many more answers there were


def every_game(db: sqlite3.Connection) -> Iterator[Answered]:
    for (game,) in db.execute(EVERY_GAME):
        yield from _at_each_table(db, game)


def _at_each_table(db: sqlite3.Connection, game: str) -> Iterator[Answered]:
    """A card that was cloned, or joined twice, gives the same answers again. They count once."""
    counted: set[tuple[int, int, str]] = set()
    for (desk, class_number), rows in groupby(db.execute(OF_A_GAME, [game]), itemgetter(0, 1)):
        about, answers, damaged = ("", "", ""), [], 0
        for _, _, kind, seq, at, body in rows:
            if kind == OPEN:
                with suppress(*UNPLAYABLE):
                    about = itemgetter("lesson", "title", "mode")(json.loads(body))
            elif (seq, at, body) not in counted:
                counted.add((seq, at, body))
                try:
                    answers.append((at, Event(Happening(kind), **json.loads(body))))
                except UNPLAYABLE:
                    damaged += 1
        yield Answered(game, desk, class_number, *about, answers, damaged)
