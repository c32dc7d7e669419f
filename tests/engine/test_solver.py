"""The solver has the rules a second time, so it is held to the ones that pupils drive by."""

from collections import Counter
from itertools import permutations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.rigs.puzzles import KINDS, any_puzzle, driven, paint_shop, solutions_of, with_goals
from tests.rigs.trio import lesson_named
from tracetable_engine.board import ALL_CELLS
from tracetable_engine.garden.all_at_once import Drives
from tracetable_engine.garden.arrangements import Tally, arrangements, count_arrangements
from tracetable_engine.garden.plots import plain_values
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


def test_its_work_is_one_drive_for_each_car_however_many_arrangements(monkeypatch):
    steps, step = [], Drives.step
    monkeypatch.setattr(Drives, "step", lambda drives: steps.append(step(drives)))
    trials = lesson_named(paint_shop("star")).trials()
    assert trials.arrangements == 11_880 and trials.solutions > 0
    assert len(steps) == 24 * 10 + 1  # ten times round, and one cell more


def test_progress_only_rises():
    done = []
    lesson_named(paint_shop("square", cars=3)).trials(done.append)
    assert done == sorted(done) and done[0] == 0 and 0.95 < done[-1] < 1


@given(st.lists(st.sampled_from("ABC-"), min_size=1, max_size=6), st.integers(1, 6))
def test_arrangements_are_counted_and_numbered_in_the_trays_order(tray, slots):
    every = sorted(set(permutations(tray, slots)), key=lambda way: list(map(tray.index, way)))
    tiles = arrangements(tuple(tray), slots)
    assert [tiles.first_of(1 << n) for n in range(tiles.total)] == every
    assert count_arrangements(tuple(tray), slots) == len(every)


@given(st.lists(st.integers(0, 255), max_size=70), st.integers(0, 70), st.integers(0, 255))
def test_a_tally_counts_for_each_arrangement(added, number, among):
    tally = Tally()
    for ways in added:
        tally.add_one(ways)
    counts = {1 << n: sum(ways >> n & 1 for ways in added) for n in range(8) if among >> n & 1}
    assert tally.at_least(number, among) == sum(way for way, n in counts.items() if n >= number)
    assert tally.exactly(number, among) == sum(way for way, n in counts.items() if n == number)
