"""The teacher's key as headings, rows and notes, for a terminal or for paper."""

from typing import NamedTuple

from tracetable_engine.activity import Json, by_the_rules
from tracetable_engine.garden import rules
from tracetable_engine.garden.solver import solved
from tracetable_engine.garden.track import Track
from tracetable_engine.lesson import Lesson


class Key(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    notes: list[str]


def answer_key(lesson: Lesson) -> Key:
    key = lesson.key()
    if "steps" in key:
        return _ant(key)
    return _flowchart(key) if "runs" in key else _garden(key, solved(lesson.setup))


def _ant(key: Json) -> Key:
    headings = ["step", "cell", "colour", "turn", "heading", "becomes", "to"]
    end = key["end"]
    ending = "It stops at the edge, on" if end["status"] == "boundary" else "It ends on"
    notes = [
        f"{ending} {end['cell']}, facing {end['heading']}.",
        f"Black squares: {', '.join(end['black']) or 'none'}.",
    ]
    return Key(headings, [[str(step[name]) for name in headings] for step in key["steps"]], notes)


def _flowchart(key: Json) -> Key:
    rows, notes = [], []
    for run in key["runs"]:
        for row in run["rows"]:
            rows.append([str(run["start"]), row["box"], row["branch"] or "", str(row["value"])])
        values = [run["start"], *(row["value"] for row in run["rows"] if not row["branch"])]
        notes.append(f"Start {run['start']} gives {run['output']}: {'→'.join(map(str, values))}")
    return Key(["start", "box", "branch", "value"], rows, notes)


def _garden(key: Json, track: Track) -> Key:
    """A row for each stop, as on the pupils' sheet."""
    stops: dict[int, Json] = {}
    for question, _ in by_the_rules(rules.start(track), rules.ask, rules.answer):
        if question.name != "drive":
            stops.setdefault(question.step, dict(question.about))[question.name] = question.right
    names = ["look", "cell", "gate", "way", "laps", "shape", "colour"]
    rows = [[str(stop.get(name, "")) for name in names] for stop in stops.values()]
    notes = []
    if "solution" in key:
        tiles = ", ".join(f"{tile} on {cell}" for cell, tile in key["solution"].items())
        notes.append(f"One solution: {tiles}.")
    for first, car in zip(track.cars, key["cars"], strict=True):
        ending = "{status} on {cell}, as a {colour} {shape}. Laps: {laps}".format(**car)
        notes.append(f"The {first.look} from {first.cell} is {ending}.")
        notes.append(f"Its path: {' '.join(car['path']) or 'none'}")
    return Key(["car", *names[1:]], rows, notes)
