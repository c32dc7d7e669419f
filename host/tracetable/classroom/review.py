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
from tracetable.store.journal.games import IS_ANSWER, branches_of
from tracetable.table.sitting import Sitting
from tracetable_engine.events import Event
from tracetable_engine.game import Game, Mode, apply
from tracetable_engine.think import Prediction

MOST_GAMES = 40
GAMES_AT_A_TABLE = f"""
    SELECT game FROM records WHERE class = :class AND desk = :desk AND ({IS_ANSWER} OR game = :now)
    GROUP BY game ORDER BY min(row) DESC"""


class Moment(NamedTuple):
    game: Game  # as it stood when the question was asked
    answer: Event
    is_as_given: bool = False  # a missed goal, of a program that they had yet to change
    shown: Prediction | None = None  # for a pick that stood, its round once all the picks were in

    @property
    def is_setback(self) -> bool:
        return self.answer.question == self.game.lesson.activity.setback

    @property
    def went_wrong(self) -> bool:
        """Whether this is a wrong answer or a missed goal.

        No choice made while building is wrong, and a prediction is only ever `unforeseen`.
        """
        is_wrong = self.answer.is_wrong and not self.answer.is_prediction
        return is_wrong or (self.is_setback and not self.is_as_given)

    @property
    def unforeseen(self) -> bool:
        return bool(self.shown) and self.answer.is_wrong

    @property
    def was_right(self) -> bool:
        """Whether the trio answered rightly.

        Never so in Step mode, where the table gives the answer.
        """
        is_checked = self.shown if self.answer.is_prediction else self.game.mode is not Mode.STEP
        return bool(is_checked) and self.answer.right == self.answer.choice


class Review:
    """A game as a list of `moments`.

    `first_wrong`, `first_unforeseen` and `stuck_at` are indexes in it, or None.
    """

    def __init__(self, sitting: Sitting) -> None:
        self.game, self.is_guessed = sitting.game, is_guessing(sitting.events)
        self.moments = moments = _moments(sitting)
        self.first_wrong = next((n for n, moment in enumerate(moments) if moment.went_wrong), None)
        self.first_unforeseen = next((n for n, it in enumerate(moments) if it.unforeseen), None)
        self.picks = [moment for moment in moments if moment.shown]
        self.stuck_at = None
        if stuck := stuck_on(sitting):
            just_missed = len(moments) - 1  # a goal, which is not among the sitting's own events
            places = (n for n, moment in enumerate(moments) if moment.answer is stuck)
            self.stuck_at = next(places, just_missed)

    @property
    def opens_at(self) -> int:
        places = self.stuck_at, self.first_wrong, self.first_unforeseen
        return next((place for place in places if place is not None), 0)


def _moments(sitting: Sitting) -> list[Moment]:
    found, game = list[Moment](), sitting.opening
    events = with_any_missed_goal(sitting)
    as_given = missed_as_given(events, game.lesson.activity.setback)
    for event in events:
        if event.is_answer:
            found.append(Moment(game, event, event in as_given))
        game = apply(game, event)
        if event.is_prediction and (shown := game.position.revealed):
            latest = {it.answer.seat: n for n, it in enumerate(found) if it.answer.is_prediction}
            for seat in shown.picks:
                found[latest[seat]] = found[latest[seat]]._replace(shown=shown)
    return found


class Listed(NamedTuple):
    id: str
    last: str  # the record that it has got to, which tells a game's two ways apart
    class_id: str
    nth: int  # of that class's games at this table
    title: str
    mode: str
    answers: int
    wrong: int  # not counting predictions


def games_of(
    db: sqlite3.Connection, desk: str, classes: Iterable[str], now: str | None, opened: str | None
) -> list[Listed]:
    """List a table's games: the one on it `now`, the one `opened`, and the latest with answers.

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
            for way in branches_of(db, game) if is_wanted else ():
                answers = [entry.event for entry in way.entries if entry.event.is_answer]
                if (way.class_id, way.desk) == (class_id, desk) and (opening := way.opening):
                    counts = (
                        len(answers),
                        sum(it.is_wrong and not it.is_prediction for it in answers),
                    )
                    listed.append(
                        Listed(game, way.last, class_id, nth, opening.title, opening.mode, *counts)
                    )
    return listed
