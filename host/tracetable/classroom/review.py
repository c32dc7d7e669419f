"""A trio's game, answer by answer, for the teacher to step through."""

import sqlite3
from typing import NamedTuple

from tracetable.classroom.attention import (
    is_guessing,
    missed_as_given,
    stuck_on,
    with_any_missed_goal,
)
from tracetable.table.sitting import Sitting
from tracetable_engine.events import Event
from tracetable_engine.game import Game, Mode, apply

MOST_GAMES = 40
GAMES_AT_A_TABLE = """
    WITH played AS (
        SELECT id, game, class, body, row_number() OVER (PARTITION BY class ORDER BY id) AS nth
        FROM records AS opening WHERE kind = 'open' AND desk = :desk AND (game = :now OR EXISTS (
            SELECT 1 FROM records WHERE game = opening.game AND kind IN ('answer', 'miss')))
        ORDER BY game IS :now DESC, game IS :open DESC, class = :class DESC, id DESC LIMIT :most)
    SELECT played.game, played.class, nth,
           json_extract(played.body, '$.title'), json_extract(played.body, '$.mode'), count(its.id),
           count(json_extract(its.body, '$.choice') != json_extract(its.body, '$.right') OR NULL)
    FROM played LEFT JOIN records AS its
        ON its.game = played.game AND +its.desk = :desk AND its.kind IN ('answer', 'miss')
    GROUP BY played.id ORDER BY played.class = :class DESC, played.class, nth DESC"""


class Moment(NamedTuple):
    game: Game  # as it stood when the question was asked
    answer: Event
    is_as_given: bool = False  # a missed goal, of a program that they had yet to change

    @property
    def is_setback(self) -> bool:
        return self.answer.question == self.game.lesson.activity.setback

    @property
    def went_wrong(self) -> bool:
        """Nothing is wrong while building, but missing the goal is."""
        return self.answer.is_wrong or (self.is_setback and not self.is_as_given)

    @property
    def was_right(self) -> bool:
        """In Step mode the table gives the answer, so nothing is known of the trio's."""
        return self.game.mode is not Mode.STEP and self.answer.right == self.answer.choice


class Review:
    """`first_wrong` and `stuck_at` are places among its `moments`, if it has such."""

    def __init__(self, sitting: Sitting) -> None:
        self.game, self.is_guessed = sitting.game, is_guessing(sitting.events)
        self.moments = moments = _moments(sitting)
        self.first_wrong = next((n for n, its in enumerate(moments) if its.went_wrong), None)
        self.stuck_at = None
        if stuck := stuck_on(sitting):
            just_missed = len(moments) - 1  # a goal, which is not among the sitting's own events
            places = (n for n, its in enumerate(moments) if its.answer is stuck)
            self.stuck_at = next(places, just_missed)

    @property
    def opens_at(self) -> int:
        return (self.first_wrong or 0) if self.stuck_at is None else self.stuck_at


def _moments(sitting: Sitting) -> list[Moment]:
    found, game = [], sitting.opening
    events = with_any_missed_goal(sitting)
    as_given = missed_as_given(events, game.lesson.activity.setback)
    for event in events:
        if event.is_answer:
            found.append(Moment(game, event, event in as_given))
        game = apply(game, event)
    return found


class Listed(NamedTuple):
    id: str
    class_number: int
    nth: int  # of that class's games at this table
    title: str
    mode: str
    answers: int
    wrong: int


def games_of(
    db: sqlite3.Connection, desk: str, playing: int, now: str | None, opened: str | None
) -> list[Listed]:
    """The game on the table `now`, the one `opened`, and the latest others with an answer in them.

    The class that is playing comes first, and each class's latest game.
    """
    wanted = {"desk": desk, "class": playing, "now": now, "open": opened, "most": MOST_GAMES}
    return [Listed(*row) for row in db.execute(GAMES_AT_A_TABLE, wanted)]
