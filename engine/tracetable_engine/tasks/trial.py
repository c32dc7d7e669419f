"""One run of a program against its goal. It stops as soon as the trio can see how it ends."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from tracetable_engine.activity import Activity, Question
from tracetable_engine.workshop import Workshop


class Ending(StrEnum):
    MET = auto()
    MISSED = auto()
    ENDLESS = auto()  # it has been here before, just as it is now


@dataclass(frozen=True)
class Trial:
    run: Any
    question: Question  # the one that stands, or the last
    seen: frozenset[Hashable] = frozenset()
    ending: Ending | None = None


def workshop_of(traced: Activity[Any, Any]) -> Workshop[Any, Any]:
    assert traced.workshop
    return traced.workshop


def begun(traced: Activity[Any, Any], setup: Any) -> Trial:
    run = traced.start(setup)
    question = traced.ask(run)
    assert question
    return Trial(run, question)


def answered(traced: Activity[Any, Any], trial: Trial, choice: str) -> Trial:
    workshop, run = workshop_of(traced), traced.answer(trial.run, choice)
    question, moment = traced.ask(run), workshop.moment(run)
    if workshop.has_missed(run, over=question is None):
        return Trial(traced.interlude(trial.run, run) or run, trial.question, ending=Ending.MISSED)
    if question is None:
        return Trial(run, trial.question, ending=Ending.MET)
    if moment in trial.seen:
        return Trial(run, trial.question, ending=Ending.ENDLESS)
    seen = trial.seen if question.leg == trial.question.leg else frozenset()  # of this run alone
    return Trial(run, question, seen if moment is None else seen | {moment})


def played_rightly(traced: Activity[Any, Any], setup: Any) -> Iterator[Trial]:
    """Yield a trial as it begins, and after each right answer until it ends."""
    yield (trial := begun(traced, setup))
    while not trial.ending:
        yield (trial := answered(traced, trial, str(trial.question.right)))


def meets_its_goal(traced: Activity[Any, Any], setup: Any) -> bool:
    if judge := workshop_of(traced).quick_judge(setup, ()):
        return judge({})
    return any(trial.ending is Ending.MET for trial in played_rightly(traced, setup))
