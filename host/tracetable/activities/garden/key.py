"""The teacher's key to a garden: a row for each stop, as on the pupils' sheet."""

from tracetable.activities.common.key import Key
from tracetable_engine.activity import Json, by_the_rules
from tracetable_engine.garden import rules
from tracetable_engine.garden.solver import solved
from tracetable_engine.lesson import Lesson

COLUMNS = ["look", "cell", "gate", "way", "laps", "shape", "colour"]


def key(lesson: Lesson) -> Key:
    run, track = lesson.key(), solved(lesson.setup)
    stops: dict[int, Json] = {}
    for question, _ in by_the_rules(rules.start(track), rules.ask, rules.answer):
        if question.name != "drive":
            stops.setdefault(question.step, dict(question.about))[question.name] = question.right
    rows = [[str(stop.get(name, "")) for name in COLUMNS] for stop in stops.values()]
    notes = []
    if "solution" in run:
        tiles = ", ".join(f"{tile} on {cell}" for cell, tile in run["solution"].items())
        notes.append(f"One solution: {tiles}.")
    for first, car in zip(track.cars, run["cars"], strict=True):
        ending = "{status} on {cell}, as a {colour} {shape}. Laps: {laps}".format(**car)
        notes.append(f"The {first.look} from {first.cell} is {ending}.")
        notes.append(f"Its path: {' '.join(car['path']) or 'none'}")
    return Key(["car", *COLUMNS[1:]], rows, notes)
