"""Think mode: every seat predicts a round, and the trio traces only one that it did not foresee.

    picking ── all were right ──→ running, by the table ──→ the next round
       └────── someone was not ─→ tracing, in their roles ──↗

It lies over any activity, with or without a task. The activity's questions are all still answered,
but the table answers those that are not worth a press. In Find the whole trace is one round, and
what the seats pick is its first wrong line.
"""

from collections.abc import Container, Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby
from typing import Any, NamedTuple

from tracetable_engine.activity import LINE, OUTCOME, PREDICTOR, Question, Rounds, by_the_rules
from tracetable_engine.lesson import Lesson
from tracetable_engine.outcomes import choices_for
from tracetable_engine.tasks.bench import GUESS, LEGS, Bench
from tracetable_engine.tasks.find import Find


class Stage(Enum):
    BUILDING = auto()  # no run is under way
    PICKING = auto()
    TRACING = auto()
    RUNNING = auto()


@dataclass(frozen=True)
class Prediction:
    """One round's question, and what the seats have picked so far."""

    question: Question
    slips: Mapping[str, str | None] = field(default_factory=dict)  # of the wrong choices
    boards: Mapping[str, Any] = field(default_factory=dict)  # the state that a choice shows
    picks: Mapping[int, str] = field(default_factory=dict)  # by seat

    @property
    def was_foreseen(self) -> bool:
        return all(pick == self.question.right for pick in self.picks.values())


@dataclass(frozen=True)
class Round:
    """Where a game in Think mode stands, beyond its activity's own state."""

    first_turn: int  # whose turn to build or to predict comes first in this game
    stage: Stage = Stage.BUILDING
    prediction: Prediction | None = None  # None in a round that the table runs unasked
    leg: int | None = None
    number: int = 0  # within this trial of the program
    to_predict: Container[int] = range(LEGS)  # of the trial's rounds
    failed: frozenset[int] = frozenset()  # the rounds that have missed their goals in any trial
    met: frozenset[Hashable] = frozenset()  # the rounds of earlier trials
    predicted: int = 0  # rounds so far
    traced: int = 0  # likewise
    rotation: int = 0


class Step(NamedTuple):
    """One of the activity's questions, its answer, and the state after it."""

    question: Question
    choice: str
    state: Any
    round: Round


class Reached(NamedTuple):
    """The next question that is for the trio, and the steps that the table took to reach it."""

    state: Any
    question: Question | None
    round: Round
    steps: tuple[Step, ...]


def begin(lesson: Lesson, first_turn: int) -> Reached:
    setup = lesson.setup if lesson.has_a_slip else _rounds(lesson).prepared(lesson.setup)
    return advance(lesson, lesson.activity.start(setup), Round(first_turn))


def rehearse(lesson: Lesson) -> None:
    """Forecast and ask each round of a slow activity, which remembers what it has worked out."""
    activity, leg = lesson.traced, None
    if not (activity.rounds and activity.rounds.is_slow):
        return
    state = activity.start(lesson.setup)
    for question, after in by_the_rules(state, activity.ask, activity.answer):
        if question.leg != leg and not lesson.has_a_slip:
            activity.rounds.forecast(state, lesson.changes_a_program)
        state, leg = after, question.leg


def picked(round: Round, seat: int, choice: str, seats: tuple[int, ...]) -> Round:
    """Return the round with this seat's pick in it. The last pick settles how it goes on."""
    assert round.prediction
    prediction = replace(round.prediction, picks={**round.prediction.picks, seat: choice})
    if not prediction.picks.keys() >= set(seats):
        return replace(round, prediction=prediction)
    if prediction.was_foreseen:
        return replace(round, prediction=prediction, stage=Stage.RUNNING)
    return replace(round, prediction=prediction, stage=Stage.TRACING, traced=round.traced + 1)


def advance(lesson: Lesson, state: Any, round: Round) -> Reached:
    """Go on from this state, answering for the trio, until there is something to ask it."""
    activity, steps = lesson.activity, list[Step]()
    while question := activity.ask(state):
        round = _at(lesson, state, question, round)
        if round.prediction and round.stage is Stage.PICKING:
            return Reached(state, round.prediction.question, round, tuple(steps))
        if (choice := _own_answer(lesson, state, question, round)) is None:
            return Reached(state, _as_asked(question, round), round, tuple(steps))
        state = activity.answer(state, choice)
        steps.append(Step(question, choice, state, round))
    return Reached(state, None, round, tuple(steps))


def _rounds(lesson: Lesson) -> Rounds[Any, Any]:
    assert lesson.activity.rounds
    return lesson.activity.rounds


def _at(lesson: Lesson, state: Any, question: Question, round: Round) -> Round:
    """Return the round that this question is in: the present one, or a new one."""
    if question.right is None:
        return replace(round, stage=Stage.BUILDING, leg=None)
    if round.stage is Stage.BUILDING:
        round = _trying(lesson, state, round)
    elif question.leg == round.leg or lesson.has_a_slip:
        return round
    else:
        round = replace(round, number=round.number + 1)
    round = replace(round, leg=question.leg)
    if round.number not in round.to_predict:
        return replace(round, stage=Stage.RUNNING, prediction=None)
    turn, rotation = round.first_turn + round.predicted, round.traced
    asked = replace(question, role=PREDICTOR, turn=turn, rotation=rotation, claim=None)
    round = replace(round, stage=Stage.PICKING, predicted=round.predicted + 1, rotation=rotation)
    return replace(round, prediction=_prediction(lesson, state, asked))


def _trying(lesson: Lesson, state: Any, round: Round) -> Round:
    """Begin a trial of the program. The seats predict only the rounds that are in doubt.

    A round that they have seen of this very program is not. In Mend they are the runs that fail
    or have failed, or of a walk the rounds that are new.
    """
    seen = state.rounds_seen if isinstance(state, Bench) else 0
    if seen or not lesson.mends_a_program:
        return replace(round, number=0, to_predict=range(seen, LEGS))
    activity = lesson.activity
    steps = [*by_the_rules(state, activity.ask, activity.answer)]
    legs = groupby((question for question, _ in steps), key=lambda question: question.leg)
    rounds = [(n, *(question.right for question in leg)) for n, (_, leg) in enumerate(legs)]
    last = len(rounds) - 1
    is_missed = activity.ask(steps[-1][1])  # a miss is asked about, and ends the trial
    failed = round.failed | {last} if is_missed else round.failed
    if _rounds(lesson).make_one_run:
        in_doubt = {n for n, answers in enumerate(rounds) if answers not in round.met}
    else:
        in_doubt = {*failed}
    met = round.met.union(rounds)
    return replace(round, number=0, to_predict=in_doubt or {last}, failed=failed, met=met)


def _prediction(lesson: Lesson, state: Any, asked: Question) -> Prediction:
    if isinstance(lesson.task, Find):
        lines, wrong = lesson.task.their_lines(lesson.setup), str(state.trap.question.number)
        asked = replace(asked, name=LINE, choices=tuple(lines), right=wrong, about={})
        return Prediction(replace(asked, origin=None), boards=lines)
    forecast = _rounds(lesson).forecast(lesson.activity.run_of(state), lesson.changes_a_program)
    choices, right, about = choices_for(forecast), forecast.right, forecast.about
    asked = replace(asked, name=OUTCOME, choices=choices, right=right, about=about)
    boards = {
        outcome: replace(state, run=board) if lesson.task else board
        for outcome, board in forecast.boards.items()
        if outcome in choices
    }
    return Prediction(replace(asked, origin=forecast.origin), forecast.tempting, boards)


def _own_answer(lesson: Lesson, state: Any, question: Question, round: Round) -> str | None:
    """Return the table's answer to this question, or None if it is for the trio."""
    if question.right is None:
        return _own_choice(question)
    if question.has_a_slip:
        return None
    is_foregone = not question.choices[1:] or _rounds(lesson).is_foregone(
        lesson.activity.run_of(state), question
    )
    return question.right if is_foregone or round.stage is Stage.RUNNING else None


def _own_choice(question: Question) -> str | None:
    """Return the table's answer to a question of building, if there is nothing to decide."""
    if question.name == GUESS.name:
        return ""  # each seat is about to predict
    only, *others = question.choices
    return only if question.name in ("part", "place") and not others else None


def _as_asked(question: Question, round: Round) -> Question:
    """Return an activity's question as Think mode asks it. No answer comes ready chosen."""
    turn = None if question.turn is None else round.first_turn + question.turn
    is_found = question.has_a_slip and round.stage is Stage.RUNNING
    about = {**question.about, "theirs": str(question.claim)} if is_found else question.about
    asked = replace(question, about=about, rotation=round.rotation, turn=turn)
    return replace(asked, claim=None, only_points=True)
