"""One moment of a game: its state, the question that stands, and how the trio came to it.

Each position links to the one before, which makes `back`, the review and the trace so far cheap
however long the game is.
"""

from dataclasses import dataclass, field
from typing import Any

from tracetable_engine import think
from tracetable_engine.activity import Question
from tracetable_engine.lesson import Lesson
from tracetable_engine.think import Prediction, Round, Step

ANSWERS_BEFORE_REVIEW = 15


@dataclass(frozen=True)
class Position:
    state: Any
    question: Question | None
    passes: int = 0  # how many seats along the Pass button has moved this question
    given: str | None = None  # the answer that led here
    before: "Position | None" = field(default=None, compare=False, repr=False)
    slip: "Position | None" = field(default=None, compare=False, repr=False)  # the first one
    answers_since_slip: int = 0
    # These are Think mode's.
    round: Round | None = None
    steps: tuple[Step, ...] = field(default=(), compare=False, repr=False)  # the table's, to here
    revealed: Prediction | None = None  # whose last pick led here

    @property
    def answered(self) -> Question | None:
        """The question whose answer led here, if one did."""
        return self.before.question if self.before and self.given is not None else None


def reached(lesson: Lesson, state: Any, round: Round | None, **fields: Any) -> Position:
    """Return the position at which the trio is next asked something, from this state on."""
    if round is None:
        return Position(state, lesson.activity.ask(state), **fields)
    state, question, round, steps = think.advance(lesson, state, round)
    return Position(state, question, round=round, steps=steps, **fields)


def _questions_round(position: Position) -> tuple[Question, Question] | None:
    """The question just answered and the one now asked, if there are both."""
    earlier = position.before and position.before.question
    return (earlier, position.question) if earlier and position.question else None


def follows_a_swap(position: Position) -> bool:
    pair = _questions_round(position)
    return pair is not None and pair[0].rotation != pair[1].rotation


def review_is_due(position: Position) -> bool:
    if position.slip is None:
        return False
    pair = _questions_round(position)
    at_checkpoint = pair is None or pair[0].leg != pair[1].leg
    return at_checkpoint or position.answers_since_slip >= ANSWERS_BEFORE_REVIEW


def continues_a_part(position: Position) -> bool:
    """Whether this question goes with the one before it, as one role's part of one step."""
    pair = _questions_round(position)
    if pair is None or None in (pair[0].right, pair[1].right):
        return False
    return (pair[0].step, pair[0].role) == (pair[1].step, pair[1].role)
