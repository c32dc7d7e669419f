"""The teacher's key as headings, rows and notes, for a terminal or for paper."""

from typing import NamedTuple

from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson


class Key(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    notes: list[str]


def answer_key(lesson: Lesson) -> Key:
    key = lesson.key()
    if "steps" in key:
        return _ant(key)
    return _flowchart(key) if "runs" in key else _garden(key)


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


def _garden(key: Json) -> Key:
    headings = ["id", "status", "cell", "shape", "colour", "laps"]
    rows = [[str(car[name]) for name in headings] for car in key["cars"]]
    notes = [f"Path of {car['id']}: {' '.join(car['path']) or 'none'}" for car in key["cars"]]
    if "solution" in key:
        tiles = ", ".join(f"{tile} on {cell}" for cell, tile in key["solution"].items())
        notes.insert(0, f"One solution: {tiles}.")
    return Key(["car", *headings[1:]], rows, notes)
