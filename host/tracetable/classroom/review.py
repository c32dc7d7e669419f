"""A trio's game, answer by answer, for the teacher to step through."""

import sqlite3
from typing import NamedTuple

from tracetable.activities.common.presentation import Slip
from tracetable.activities.folders import slips
from tracetable.table.sitting import Sitting
from tracetable_engine.events import Event
from tracetable_engine.game import Game, apply


class Moment(NamedTuple):
    game: Game  # as it stood when the question was asked
    answer: Event

    @property
    def is_setback(self) -> bool:
        return self.answer.question == self.game.lesson.activity.setback

    @property
    def went_wrong(self) -> bool:
        """Nothing is wrong while building, but missing the goal is."""
        return self.answer.is_wrong or self.is_setback


def moments(sitting: Sitting) -> list[Moment]:
    found, game = [], sitting.opening
    for event in sitting.events:
        if event.is_answer:
            found.append(Moment(game, event))
        game = apply(game, event)
    return found


class Listed(NamedTuple):
    id: str
    title: str
    mode: str
    class_number: int


class Commonly(NamedTuple):
    activity: str
    slip: Slip
    tables: int
    times: int


def games_of(db: sqlite3.Connection, desk: str, most: int = 40) -> list[Listed]:
    """The table's latest games that have an answer in them, newest first."""
    rows = db.execute(
        """SELECT game, json_extract(body, '$.title'), json_extract(body, '$.mode'), class
           FROM records AS opening WHERE kind = 'open' AND desk = ? AND EXISTS (
               SELECT 1 FROM records WHERE game = opening.game AND kind IN ('answer', 'miss'))
           ORDER BY id DESC LIMIT ?""",
        (desk, most),
    )
    return [Listed(*row) for row in rows]


def common_slips(db: sqlite3.Connection, class_number: int) -> list[Commonly]:
    """Each slip of this class, with how many tables made it and how often. Commonest first."""
    rows = db.execute(
        """SELECT json_extract(body, '$.slip'), count(DISTINCT desk), count(*) FROM records
           WHERE class = ? AND json_extract(body, '$.slip') IS NOT NULL
           GROUP BY 1 ORDER BY 2 DESC, 3 DESC""",
        [class_number],
    )
    known = slips()
    return [Commonly(*known[name], tables, times) for name, tables, times in rows if name in known]
