"""Sprout Garden: cars that drive round roads, through gates and over lap counters."""

from tracetable_engine.activity import Activity, Solver
from tracetable_engine.garden import (
    lesson,
    picture,
    puzzle,
    rounds,
    slips,
    solver,
    variants,
    warnings,
    workshop,
)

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
    solver=Solver(
        lambda track: bool(track.slots),
        solver.trials,
        solver.advice,
        solver.UNSOLVABLE,
        solver.solved,
    ),
    setback="mend",
    rebuild=puzzle.rebuild,
    draft_of=lambda drive: drive.track if drive.build else None,
    workshop=workshop.GardenWorkshop(),
    variation=variants.VARIATION,
    rounds=rounds.ROUNDS,
)
