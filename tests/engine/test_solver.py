"""The search takes short cuts, so it is held to playing every arrangement as pupils would."""

from collections import Counter
from itertools import islice
from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rigs.mends import any_ant_mend, any_flowchart_mend, any_garden_mend, mends, played
from tests.rigs.puzzles import (
    KINDS,
    SMALL,
    any_puzzle,
    driven,
    layouts,
    long_mend,
    paint_shop,
    solutions_of,
    with_goals,
)
from tests.rigs.trio import lesson_named
from tracetable_engine.board import ALL_CELLS
from tracetable_engine.garden import stretches
from tracetable_engine.garden.arrangements import Slots, count_arrangements
from tracetable_engine.garden.plots import plain_values
from tracetable_engine.garden.track import SLOT, Kind, Plot, Track
from tracetable_engine.search import search
from tracetable_engine.tasks import mend
from tracetable_engine.writing import write_toml


def test_it_agrees_with_the_plain_rules_on_made_up_puzzles():
    met, telling = Counter(), 0
    for dice in map(Random, range(250)):
        puzzle = any_puzzle(dice)
        open_plan = lesson_named(write_toml(puzzle)).setup
        endings = driven(open_plan)
        layout, cars = dice.choice(list(endings.items()))
        wanted = ["status", *dice.sample(["cell", "shape", "colour", "laps"], dice.randint(0, 4))]
        goals = [plain_values({name: getattr(car, name) for name in wanted}) for car in cars]
        lesson = lesson_named(with_goals(puzzle, goals))
        solving = [way for way, ending in endings.items() if lesson.setup.goal_is_met(ending)]

        assert solutions_of(lesson.setup) == solving, lesson.text
        first = dict(zip(map(str, open_plan.slots), solving[0], strict=True))
        assert lesson.trials() == (len(endings), len(solving), first)

        telling += len(solving) < len(endings)
        for cell, plot in open_plan.with_layout(layout).plots.items():
            if any(car.visits[ALL_CELLS.index(cell)] for car in cars):
                met.update([plot.kind, plot.fail])
        met.update(car.status for car in cars)
    everything = [*KINDS, "bounce", "redirect", "finished", "withered", "lost", "looping"]
    assert telling > 125 and all(met[it] >= 5 for it in everything), (telling, met)


@pytest.mark.parametrize("any_mend", [any_ant_mend, any_flowchart_mend, any_garden_mend])
def test_it_agrees_with_playing_every_arrangement_of_made_up_mends(any_mend):
    telling = 0
    for lesson in islice(mends(any_mend, Random(0)), 100):
        results = played(lesson)
        solving = [arrangement for arrangement, works in results if works]
        first = solving[0] if solving else {}
        assert lesson.trials() == (len(results), len(solving), first), lesson.text
        telling += 0 < len(solving) < len(results)
    assert telling >= 20


def test_a_slot_that_no_car_meets_adds_no_run():
    runs = []
    aside = SMALL.replace("- ? ? F . . .", "- ? ? F . ? ?").replace('"H"]', '"H", "|", "+"]')
    trials = lesson_named(aside).trials(runs.append)
    assert trials == (120, 42, {"B4": "-", "C4": "H", "F4": "S", "G4": "|"})
    assert len(runs) == 5 * 4


def test_a_square_that_the_ant_never_meets_adds_no_run():
    runs, colours = [], ["white", "black"]
    changes = {"A1": colours, "D4": colours, "G7": colours}
    walk = {"activity": "ant", "task": "mend", "start": "D4", "heading": "north", "steps": 1}
    lesson = lesson_named(write_toml(walk | {"goal": {"cell": "E4"}, "changes": changes}))
    assert lesson.trials(runs.append) == (8, 4, {"A1": "white", "D4": "black", "G7": "white"})
    assert len(runs) == 2


@pytest.mark.parametrize("text", [paint_shop("star"), long_mend()], ids=["puzzle", "mend"])
def test_a_stretch_of_road_is_not_driven_again_for_each_arrangement(text, monkeypatch):
    entered, enter = Counter(), stretches.enter

    def counting(car, cell, *rest):
        entered[cell] += 1
        return enter(car, cell, *rest)

    monkeypatch.setattr(stretches, "enter", counting)
    lesson = lesson_named(text)
    trials = lesson.trials()
    laps_driven_one_by_one = trials.arrangements * len(lesson.setup.cars) * lesson.setup.max_visits
    assert trials.solutions and max(entered.values()) < laps_driven_one_by_one / 10


def test_a_mends_key_and_warnings_take_no_second_search(monkeypatch):
    lesson = next(lesson for lesson in mends(any_ant_mend, Random(0)) if lesson.trials().solutions)
    monkeypatch.setattr(mend, "search", Mock(side_effect=AssertionError))
    assert lesson.activity.key(lesson.setup)["solution"]
    list(lesson.activity.warnings(lesson.setup))


def test_progress_only_rises():
    done = []
    lesson_named(paint_shop("square", cars=3)).trials(done.append)
    assert done == sorted(done) and done[0] == 0 and 0.95 < done[-1] < 1


@given(st.lists(st.sampled_from("ABC-"), min_size=1, max_size=6), st.integers(1, 6))
def test_arrangements_are_counted_and_ranked_in_the_trays_order(tray, slots):
    every, tried = layouts(tray, slots), []
    assert count_arrangements(tray, slots) == len(every)
    if not every:
        return
    symbols = dict.fromkeys(ALL_CELLS[:slots], SLOT)
    parts = Slots(Track(symbols, {SLOT: Plot(Kind.SLOT)}, (), 1, tuple(tray)))

    def meets_every_slot(tiles):
        tried.append(tuple(tiles[slot] for slot in parts.names))
        return True

    expected = (len(every), len(every), dict(zip(parts.names, every[0], strict=True)))
    assert search(parts, meets_every_slot, lambda _: None) == expected
    assert tried == every
    assert search(parts, lambda _: True, lambda _: None) == expected
