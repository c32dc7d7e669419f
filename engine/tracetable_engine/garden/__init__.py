"""Sprout Garden: cars that drive round roads, through gates and over lap counters."""

from tracetable_engine.activity import Activity
from tracetable_engine.garden import lesson, picture, puzzle, slips, solver, warnings

GARDEN = Activity(
    name="garden",
    roles=("reader", "driver", "keeper"),
    questions={"laps": 0, "gate": 1, "way": 2, "drive": 2, "shape": 3, "colour": 4},
    read=lesson.read,
    write=lesson.write,
    start=puzzle.start,
    ask=puzzle.ask,
    answer=puzzle.answer,
    picture=picture.picture,
    describe=puzzle.describe,
    key=solver.key,
    slip=slips.slip,
    warnings=warnings.warnings,
    trials=solver.trials,
    unplayable=solver.unplayable,
    advice=solver.advice,
    setback="mend",
)
