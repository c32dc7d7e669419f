"""Tells a teacher what stops a puzzle that has no solution."""

from dataclasses import replace

from tracetable_engine.garden.all_at_once import Drives
from tracetable_engine.garden.track import Goal, Status, Track
from tracetable_engine.reading.faults import quoted

ENDINGS = {
    Status.FINISHED: "at a finish",
    Status.WITHERED: "stopped by a gate",
    Status.LOST: "out of road",
    Status.LOOPING: "going round and round",
}
PARTS = {
    "cell": "on {}",
    "shape": "as a {}",
    "colour": "coloured {}",
    "laps": "with a lap count of {}",
}
MOST_ENDINGS = 4


def obstacle(plan: Track, number: int, drives: Drives) -> str:
    """The first part of this car's goal that none of its `drives` meets."""
    car, goal = plan.cars[number], plan.goals[number]
    earlier = ", ".join(quoted(other.id) for other in plan.cars[:number])
    tiles = f"With any tiles that meet the goal of {earlier}" if earlier else "Whatever the tiles"
    subject = f"{tiles}, the {car.look} {quoted(car.id)} from {car.cell}"
    asked, met = Goal(goal.status), [ENDINGS[goal.status]]
    if not drives.meeting(asked):
        return f"{subject} never ends {met[0]}. It ends {_endings(drives)}."
    for part, words in PARTS.items():
        if (wanted := getattr(goal, part)) is not None:
            asked = replace(asked, **{part: wanted})
            met.append(words.format(wanted))
            if not drives.meeting(asked):
                break
    return f"{subject} can end {' '.join(met[:-1])}, but never {met[-1]}."


def _endings(drives: Drives) -> str:
    """The commonest first."""
    ranked = sorted(drives.endings, key=lambda it: -drives.endings[it].bit_count())
    said = [f"{ENDINGS[status]} on {cell}" for status, cell in ranked[:MOST_ENDINGS]]
    return ", or ".join([*said, "elsewhere"] if ranked[MOST_ENDINGS:] else said)
