"""The presses of a trio that makes no mistake, for a lesson that plays by itself."""

from collections.abc import Iterator
from typing import Any

from tracetable_engine.activity import Question, Trials
from tracetable_engine.game import Game, Phase
from tracetable_engine.lesson import Lesson
from tracetable_engine.presses import Action, Press


def right_press(game: Game, trials: Trials | None = None) -> Press | None:
    """Return the next right press, or None when the game is done.

    Without `trials`, a puzzle is solved first.
    """
    question = game.position.question
    if game.paused:
        return Press(Action.PAUSE)
    if game.phase in (Phase.SWAP, Phase.REVIEW):
        return Press(Action.STEP, game.seat)
    if question is None:
        return None
    return Press(Action.SAY, game.seat, _best(game.lesson, game.position.state, question, trials))


def right_answers(lesson: Lesson) -> Iterator[tuple[Any, Question, str]]:
    """Yield every question of a lesson, with the state that it is asked in and its right answer."""
    activity, trials = lesson.activity, lesson.trials() if lesson.solver else None
    state = activity.start(lesson.setup)
    while question := activity.ask(state):
        choice = _best(lesson, state, question, trials)
        yield state, question, choice
        state = activity.answer(state, choice)


def _best(lesson: Lesson, state: Any, question: Question, trials: Trials | None) -> str:
    choice = question.right or lesson.activity.advice(state)
    if not choice and lesson.solver:
        choice = lesson.solver.advice(trials or lesson.trials(), question)
    # What is advised may have been used up by hand. The goal is then missed, and mended next round.
    return choice if choice and choice in question.choices else question.choices[0]
