"""Tells a teacher what stops a puzzle that has no solution."""

from collections import Counter
from dataclasses import replace

from tracetable_engine.board import Cell
from tracetable_engine.garden.track import Car, Goal, Status, Track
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


def obstacle(plan: Track, number: int, endings: Counter[Car]) -> str:
    """Name the first part of a car's goal that it never meets, given each way that it can end."""
    car, goal = plan.cars[number], plan.goals[number]
    earlier = ", ".join(quoted(other.id) for other in plan.cars[:number])
    tiles = f"With any tiles that meet the goal of {earlier}" if earlier else "Whatever the tiles"
    subject = f"{tiles}, the {car.look} {quoted(car.id)} from {car.cell}"
    asked, met = Goal(goal.status), [ENDINGS[goal.status]]
    if all(map(asked.unmet, endings)):
        return f"{subject} never ends {met[0]}. It ends {_commonest(endings)}."
    for part, words in PARTS.items():
        if (wanted := getattr(goal, part)) is not None:
            asked = replace(asked, **{part: wanted})
            met.append(words.format(wanted))
            if all(map(asked.unmet, endings)):
                break
    return f"{subject} can end {' '.join(met[:-1])}, but never {met[-1]}."


def _commonest(endings: Counter[Car]) -> str:
    places = Counter[tuple[Status, Cell]]()
    for car, arrangements in endings.items():
        places[car.status, car.cell] += arrangements
    ranked = [place for place, _ in places.most_common()]
    said = [f"{ENDINGS[status]} on {cell}" for status, cell in ranked[:MOST_ENDINGS]]
    return ", or ".join([*said, "elsewhere"] if ranked[MOST_ENDINGS:] else said)
