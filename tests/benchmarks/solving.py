"""`scripts/bench solving`: the processor time that `check` takes on the hardest puzzles known."""

import json
import resource
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.subjects import report
from tests.rigs.puzzles import long_mend, paint_shop
from tracetable_engine.garden.track import COLOURS, SHAPES
from tracetable_engine.writing import write_toml

# Every cell is on one circuit: T leads back to A7.
SNAKE = """
> {} v
v {} <
> {} v
v {} <
> {} v
v {} <
> {} T
"""
PLOTS = {
    "T": {"type": "teleport", "target": "A7"},
    "U": {"type": "teleport", "target": "G7"},
    "V": {"type": "teleport", "target": "A5"},
    "L": {"type": "lap-counter"},
    "S": {"type": "transform", "shape": "star", "colour": "red"},
    "H": {"type": "transform", "shape": "heart", "colour": "blue"},
    "B": {"type": "gate", "laps": 3, "fail": "bounce"},
    "G": {"type": "gate", "laps": 1, "fail": "bounce"},
    "X": {"type": "exit-gate", "shape": "star", "laps": 300, "otherwise": "east"},
}
SKIPS = [{"type": "teleport", "target": cell} for cell in ["G7", *(f"{x}6" for x in "GFEDCBA")]]
PAINTS = [{"type": "transform", "shape": s, "colour": c} for s in SHAPES for c in COLOURS]
GATES = [PLOTS["X"] | {"laps": 70 * n + 1} for n in range(14)]
MANY = {chr(0x410 + n): plot for n, plot in enumerate(SKIPS + PAINTS + GATES)}


def snake(cells, tray, plots=()):
    """Eight cars, all unlike, with a goal that rules out hardly any arrangement."""
    rows = [" ".join(cells[n : n + 5]) for n in range(0, 35, 5)]
    cars = [
        {"start": "A7", "heading": "east"}
        | {"shape": SHAPES[n % 5], "colour": COLOURS[n % 4], "goal": {"status": "looping"}}
        for n in range(8)
    ]
    garden = {"max_visits": 50, "map": SNAKE.format(*rows), "tray": list(tray)}
    return write_toml({"activity": "garden", **garden, "plots": PLOTS | dict(plots), "cars": cars})


QUICK = {"no solution": paint_shop("heart"), "a solution": paint_shop("star")}
# Laps of many lengths put the arrangements out of step, so every cell is busy until the end.
HARD = {
    "3 slots, 47 kinds": snake("L???L" + "SGHLG" * 6, MANY, MANY),
    "8 slots, 8 kinds": snake("?" * 8 + "LS" + "GHGSL" * 5, "UVLSHBG-"),
    "35 slots of gates": snake("?" * 35, "G" * 35 + "LUV"),
    "26 slots of gates": snake("?" * 26 + "SGHLGSGHL", "G" * 22 + "LLUU"),
    "hardest": Path(__file__).with_name("hardest.toml").read_text(encoding="utf-8"),
}
# Every car meets every slot on each of its 50 laps, so no run stands for another.
SLOWEST = {"26 slots, all met": snake("?" * 26 + "L" * 9, "L" * 22 + "SSHH")}
MEND = {"mend": long_mend()}


def seconds_to_check(file):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    check = ["check", file, "--json", "--data", file.parent / "data"]
    done = subprocess.run([sys.executable, "-m", "tracetable", *check], capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(done.stdout), seconds


def solving(folder):
    figures, file = {}, folder / "puzzle.toml"
    for name, text in (QUICK | MEND | HARD | SLOWEST).items():
        file.write_text(text, encoding="utf-8")
        found, seconds = seconds_to_check(file)
        figures[name] = round(seconds, 2)
        figures[f"{name}: solutions"] = f"{found['solutions']} of {found['arrangements']}"
    bars = dict.fromkeys(QUICK, 2) | dict.fromkeys(MEND | HARD, 60) | dict.fromkeys(SLOWEST, 600)
    return report(figures, bars)
