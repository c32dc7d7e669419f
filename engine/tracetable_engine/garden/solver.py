"""Finds which ways of filling a puzzle's slots meet its goal."""

from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tracetable_engine.activity import Json, Progress, Question, Trials, by_the_rules
from tracetable_engine.garden import rules
from tracetable_engine.garden.arrangements import Slots
from tracetable_engine.garden.obstacle import obstacle
from tracetable_engine.garden.stretches import Stretches
from tracetable_engine.garden.track import Car, Track
from tracetable_engine.reading.faults import Refused
from tracetable_engine.search import Chosen, search

UNSOLVABLE = "no way of filling the slots meets the goal. Change the tray, the board or the goal."


class Solutions(NamedTuple):
    trials: Trials
    obstacle: str = ""  # what stops the puzzle, if it has no solution


_SEARCHED = WeakKeyDictionary[Track, Solutions]()


def solutions(plan: Track, progress: Progress = lambda _: None) -> Solutions:
    slots = Slots(plan)
    stretches = Stretches(plan, slots.names)
    misses = [Counter[Car]() for _ in plan.cars]  # each car's wrong endings, in arrangements

    def meets_goal(tiles: Chosen) -> bool:
        miss = stretches.first_miss(tiles)
        if miss:
            misses[miss.number][miss.car] += slots.count(tiles)
        return not miss

    found = search(slots, meets_goal, progress)
    if found.solutions:
        return Solutions(found)
    furthest = max(number for number, endings in enumerate(misses) if endings)
    return Solutions(found, obstacle(plan, furthest, misses[furthest]))


def trials(plan: Track, progress: Progress = lambda _: None) -> Trials:
    return _searched(plan, progress).trials


def what_stops(plan: Track) -> str:
    """Return why a puzzle has no solution, or "" for any other track."""
    return _searched(plan).obstacle if plan.slots else ""


def _searched(plan: Track, progress: Progress = lambda _: None) -> Solutions:
    if plan not in _SEARCHED:
        _SEARCHED[plan] = solutions(plan, progress)
    return _SEARCHED[plan]


def solved(plan: Track) -> Track:
    """The track with its first solution laid. One that is no puzzle comes back as it is."""
    if not plan.slots:
        return plan
    if not trials(plan).solutions:
        raise Refused("this puzzle", UNSOLVABLE)
    return plan.with_layout(tuple(trials(plan).first.values()))


def end_of(track: Track) -> tuple[Car, ...]:
    drive = rules.start(track)
    for _, after in by_the_rules(drive, rules.ask, rules.answer):
        drive = after
    return drive.cars


def advice(tried: Trials, question: Question) -> str | None:
    return tried.first.get(question.about["cell"]) if question.name == "tile" else None


def key(plan: Track) -> Json:
    return rules.key(solved(plan)) | ({"solution": trials(plan).first} if plan.slots else {})
