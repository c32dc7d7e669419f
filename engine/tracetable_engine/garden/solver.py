"""Tries every way of filling a puzzle's slots, by the same rules that the pupils drive by."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import comb

from tracetable_engine.activity import Json, Question, Trials, by_the_rules
from tracetable_engine.board import ALL_CELLS, CELLS
from tracetable_engine.garden import rules
from tracetable_engine.garden.track import Car, Track
from tracetable_engine.reading.faults import Refused

MOST_ARRANGEMENTS = 100_000
UNSOLVABLE = "no way of filling the slots meets the goal. Change the tray, the map or the goal."
Layout = tuple[str, ...]


def count_arrangements(tray: Layout, slots: int) -> int:
    """Without listing them. Tiles that are alike are not told apart."""
    ways = [1] + [0] * slots  # to fill so many slots, with the kinds of tile seen so far
    for copies in Counter(tray).values():
        ways = [
            sum(ways[n - used] * comb(n, used) for used in range(min(copies, n) + 1))
            for n in range(slots + 1)
        ]
    return ways[slots]


def arrangements(tray: Counter[str], slots: int) -> Iterator[Layout]:
    if slots == 0:
        yield ()
        return
    for tile in tray:
        for rest in arrangements(tray - Counter([tile]), slots - 1):
            yield (tile, *rest)


def end_of(track: Track) -> tuple[Car, ...]:
    drive = rules.start(track)
    for _, after in by_the_rules(drive, rules.ask, rules.answer):
        drive = after
    return drive.cars


def verdicts(plan: Track) -> Iterator[tuple[Layout, bool]]:
    """Each arrangement, and whether it meets the goal.

    Slots that no car reaches cannot matter, so a verdict is kept for the slots that were reached.
    """
    known: dict[tuple[int, ...], dict[Layout, bool]] = {}
    places = [ALL_CELLS.index(slot) for slot in plan.slots]
    for layout in arrangements(Counter(plan.tray), len(places)):
        earlier = (seen.get(tuple(layout[n] for n in reached)) for reached, seen in known.items())
        verdict = next((found for found in earlier if found is not None), None)
        if verdict is None:
            cars = end_of(plan.with_layout(layout))
            verdict = plan.goal_is_met(cars)
            reached = tuple(n for n, at in enumerate(places) if any(c.visits[at] for c in cars))
            known.setdefault(reached, {})[tuple(layout[n] for n in reached)] = verdict
        yield layout, verdict


@lru_cache(maxsize=64)
def solved(plan: Track) -> Track:
    """The track with its first solution laid. One that is no puzzle comes back as it is."""
    if not plan.slots:
        return plan
    for layout, solves in verdicts(plan):
        if solves:
            return plan.with_layout(layout)
    raise Refused("this puzzle", UNSOLVABLE)


def trials(plan: Track) -> Trials | None:
    if not plan.slots:
        return None
    return Trials(count_arrangements(plan.tray, len(plan.slots)), (ok for _, ok in verdicts(plan)))


def unplayable(plan: Track) -> str | None:
    try:
        solved(plan)
    except Refused:
        return UNSOLVABLE
    return None


def advice(plan: Track, question: Question) -> str | None:
    return solved(plan).symbols[CELLS[question.about["cell"]]] if question.name == "tile" else None


def key(plan: Track) -> Json:
    track = solved(plan)
    layout = {str(slot): track.symbols[slot] for slot in plan.slots}
    return rules.key(track) | ({"solution": layout} if layout else {})
