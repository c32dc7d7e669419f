"""A trio's game, answer by answer, for the teacher to step through."""

from typing import NamedTuple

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
