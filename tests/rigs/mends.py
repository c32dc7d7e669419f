"""Mend lessons made up from a seed, and what playing each of their arrangements gives."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from tests.rigs.programs import any_chart, any_track, any_walk
from tracetable_engine.board import CELLS, HEADINGS
from tracetable_engine.garden.plots import plain_values
from tracetable_engine.garden.solver import end_of
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.tasks.trial import Ending, played_rightly
from tracetable_engine.writing import write_toml

MIDDLE = [column + row for column in "CDE" for row in "345"]


def some_changes(dice, options):
    """A `[changes]` table: two to four of these parts, each with two of its options."""
    parts = dice.sample(list(options), dice.randint(2, 4))
    return {"changes": {part: dice.sample(options[part], 2) for part in parts}}


def any_ant_mend(dice):
    headings, turns = list(map(str, HEADINGS)), ["left", "right"]
    options = {"start": MIDDLE, "heading": headings, "on-white": turns, "on-black": turns}
    options |= {cell: ["white", "black"] for cell in MIDDLE}
    walk = any_walk(dice) | {"start": dice.choice(MIDDLE), "steps": dice.randint(1, 12)}
    return walk | {"goal": {"heading": dice.choice(headings)}} | some_changes(dice, options)


def any_flowchart_mend(dice):
    chart = any_chart(dice)
    names = list(chart["boxes"])
    options = {"first": names}
    for name, box in chart["boxes"].items():
        is_test = "test" in box
        options[name] = ["n < 3", "n > 5", "n = 4"] if is_test else ["n + 1", "n - 1", "n + 0"]
        for arrow in ("yes", "no") if is_test else ("next",):
            options[f"{name}-{arrow}"] = [*names, "stop"]
    starts = chart["starts"][: dice.randint(1, 2)]
    shift = dice.choice([0, 0, 1])
    goal = {"starts": starts, "goal": [start + shift for start in starts]}
    return chart | goal | some_changes(dice, options)


def any_garden_mend(dice):
    """Its goal is how the cars end after one set of its changes, so it has a solution."""
    garden = any_track(dice)
    options = {name: [*garden["plots"], *"-<>^v"] for name, cell in CELLS.items() if max(cell) < 4}
    changes = some_changes(dice, options)
    track = read_lesson(write_toml(garden), "made up").setup
    laid = {CELLS[name]: dice.choice(tiles) for name, tiles in changes["changes"].items()}
    endings = end_of(replace(track, symbols={**track.symbols, **laid}))
    wanted = ["status", *dice.sample(["cell", "shape", "colour", "laps"], dice.randint(0, 4))]
    for car, ending in zip(garden["cars"], endings, strict=True):
        car["goal"] = plain_values({name: getattr(ending, name) for name in wanted})
    return garden | changes


def mends(any_mend, dice):
    """Yield lessons without end, leaving out those that the reader refuses."""
    while True:
        with suppress(Refused):
            yield read_lesson(write_toml({"task": "mend", **any_mend(dice)}), "made up")


def played(lesson):
    """Each arrangement and whether it meets the goal, with the fewest changes first."""
    options, workshop = lesson.task.options, lesson.traced.workshop
    parts, results = workshop.parts(lesson.setup), []
    every = [dict(zip(options, chosen, strict=True)) for chosen in product(*options.values())]
    every.sort(key=lambda chosen: sum(parts[part].now != chosen[part] for part in chosen))
    for arrangement in every:
        program = lesson.setup
        for part, option in arrangement.items():
            program = workshop.changed(program, part, option)
        results.append((arrangement, works_when_traced(lesson.traced, program)))
    return results


def works_when_traced(traced, program):
    """Question by question, with none of the short cuts that the solver takes."""
    return any(trial.ending is Ending.MET for trial in played_rightly(traced, program))
