"""Finds which ways of filling a puzzle's slots meet its goal."""

from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tracetable_engine.activity import Json, Progress, Question, Trials, by_the_rules
from tracetable_engine.garden import rules
from tracetable_engine.garden.all_at_once import Drives
from tracetable_engine.garden.arrangements import Arrangements, Ways, arrangements
from tracetable_engine.garden.obstacle import obstacle
from tracetable_engine.garden.track import Car, Track
from tracetable_engine.reading.faults import Refused

UNSOLVABLE = "no way of filling the slots meets the goal. Change the tray, the board or the goal."


class Solutions(NamedTuple):
    ways: Ways
    obstacle: str = ""  # what stops it, if there are none


_TRIED = WeakKeyDictionary[Track, tuple[Trials, str]]()


def solutions(plan: Track, tiles: Arrangements, progress: Progress = lambda _: None) -> Solutions:
    """Cars never meet, so each is driven alone, in the arrangements that suit those before it."""
    ways = tiles.every
    plots = {cell: [(plot, ways)] for cell, plot in plan.plots.items()}
    for slot, its in zip(plan.slots, tiles.slots, strict=True):
        plots[slot] = [(plan.legend[tile], laid) for tile, laid in its.items()]
    longest = len(plots) * plan.max_visits + 1
    for done, (car, goal) in enumerate(zip(plan.cars, plan.goals, strict=True)):
        drives, steps = Drives(plots, plan.max_visits, car, ways), count()
        while not drives.over:
            progress((done + next(steps) / longest) / len(plan.cars))
            drives.step()
        if not (ways := drives.meeting(goal)):
            return Solutions(ways, obstacle(plan, done, drives))
    return Solutions(ways)


def trials(plan: Track, progress: Progress = lambda _: None) -> Trials:
    return _tried(plan, progress)[0]


def what_stops(plan: Track) -> str:
    """Nothing, unless it is a puzzle with no solution."""
    return _tried(plan)[1] if plan.slots else ""


def _tried(plan: Track, progress: Progress = lambda _: None) -> tuple[Trials, str]:
    if plan not in _TRIED:
        tiles = arrangements(plan.tray, len(plan.slots))
        ways, in_the_way = solutions(plan, tiles, progress)
        first = dict(zip(map(str, plan.slots), tiles.first_of(ways), strict=False))
        _TRIED[plan] = Trials(tiles.total, ways.bit_count(), first), in_the_way
    return _TRIED[plan]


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
