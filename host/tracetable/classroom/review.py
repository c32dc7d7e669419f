"""A trio's game, answer by answer, for the teacher to step through."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from tracetable.classroom.attention import (
    is_guessing,
    missed_as_given,
    stuck_on,
    with_any_missed_goal,
)
from tracetable.store.journal.games import IS_ANSWER, ways_of
from tracetable.table.sitting import Sitting
from tracetable_engine.events import Event
from tracetable_engine.game import Game, Mode, apply

MOST_GAMES = 40
GAMES_AT_A_TABLE = f"""
    SELECT game FROM records WHERE class = :class AND desk = :desk AND ({IS_ANSWER} OR game = :now)
    GROUP BY game ORDER BY min(row) DESC"""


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
        self.first_wrong = next((n for n, moment in enumerate(moments) if moment.went_wrong), None)
        self.stuck_at = None
        if stuck := stuck_on(sitting):
            just_missed = len(moments) - 1  # a goal, which is not among the sitting's own events
            places = (n for n, moment in enumerate(moments) if moment.answer is stuck)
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
    last: str  # the record that it has got to, which tells a game's two ways apart
    class_id: str
    nth: int  # of that class's games at this table
    title: str
    mode: str
    answers: int
    wrong: int


def games_of(
    db: sqlite3.Connection, desk: str, classes: Iterable[str], now: str | None, opened: str | None
) -> list[Listed]:
    """The game on the table `now`, the one `opened`, and the latest others with an answer in them.

    They are in the order of `classes`, and each class's latest game comes first.
    """
    listed: list[Listed] = []
    for class_id in classes:
        if len(listed) >= MOST_GAMES and opened in (None, "", *(game.id for game in listed)):
            break
        games = db.execute(
            GAMES_AT_A_TABLE, {"class": class_id, "desk": desk, "now": now}
        ).fetchall()
        for nth, (game,) in zip(range(len(games), 0, -1), games, strict=True):
            is_wanted = len(listed) < MOST_GAMES or game in (now, opened)
            for way in ways_of(db, game) if is_wanted else ():
                answers = [entry.event for entry in way.entries if entry.event.is_answer]
                if (way.class_id, way.desk) == (class_id, desk) and (opening := way.opening):
                    counts = len(answers), sum(answer.is_wrong for answer in answers)
                    listed.append(
                        Listed(game, way.last, class_id, nth, opening.title, opening.mode, *counts)
                    )
    return listed
