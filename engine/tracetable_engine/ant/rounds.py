"""The ant in Think mode: where it is after a round of steps, by the rule and by wrong ones."""

from collections.abc import Callable
from itertools import product

from tracetable_engine.activity import Forecast, Rounds
from tracetable_engine.ant import rules
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.ant.rules import COLOURS, QUARTERS, STEPS_TO_A_ROTATION, Ant
from tracetable_engine.board import HEADINGS, Cell, Heading
from tracetable_engine.outcomes import FEWEST

# Gives the way that the ant moves, and the way that it then faces, from its square and heading.
Rule = Callable[[Cell, Heading], tuple[Heading, Heading]]


def forecast(ant: Ant, _may_be_broken: bool) -> Forecast:
    walk = ant.walk
    last = min(ant.step + STEPS_TO_A_ROTATION - 1, walk.steps)
    steps = last - ant.step + 1

    def turn(cell: Cell, black: frozenset[Cell] = ant.black) -> int:
        """A round is too short for the ant to come back to a square that it has changed."""
        return QUARTERS[walk.turn_on(COLOURS[cell in black])]

    def end(new_heading: Callable[[Cell, Heading], Heading]) -> Cell:
        return _end(ant, steps, lambda cell, way: (new_heading(cell, way),) * 2)

    right = end(lambda cell, way: way.turned(turn(cell)))
    wrong = {
        "left-is-west": end(lambda cell, _: Heading.NORTH.turned(turn(cell))),
        "own-left": end(lambda cell, way: way.turned(turn(cell) * (-1 if way == "south" else 1))),
        "forgets-the-change": end(lambda cell, way: way.turned(turn(cell, walk.black))),
        "turns-the-other-way": end(lambda cell, way: way.turned(-turn(cell))),
        "moves-before-turning": _end(ant, steps, lambda cell, way: (way, way.turned(turn(cell)))),
    }
    tempting: dict[Cell, str | None] = {cell: rule for rule, cell in reversed(wrong.items())}
    if walk.goal.cell and last == walk.steps:
        tempting.setdefault(walk.goal.cell)
    possible = sorted({right, *tempting, *_within_reach(ant, steps)})
    return Forecast(
        str(right),
        {str(cell): rule for cell, rule in tempting.items()},
        [str(cell) for cell in possible],
        {"from": str(ant.cell), "heading": ant.heading.value, "steps": str(steps)},
        ant.cell,
    )


def _end(ant: Ant, steps: int, rule: Rule) -> Cell:
    cell, heading = ant.cell, ant.heading
    for _ in range(steps):
        way, heading = rule(cell, heading)
        if not (ahead := cell.neighbour(way)):
            break
        cell = ahead
    return cell


def _within_reach(ant: Ant, steps: int) -> set[Cell]:
    """Return the squares that some run of turns would end on, and more if those are few."""

    def by(turns: list[int]) -> Cell:
        return _end(ant, steps, lambda _, way: (way.turned(turns.pop()),) * 2)

    ends = {by([*turns]) for turns in product(QUARTERS.values(), repeat=steps)}
    beside = {cell for way in HEADINGS if (cell := ant.cell.neighbour(way))}
    for more in (beside, {ant.cell}):
        ends |= more if len(ends) < FEWEST else set()
    return ends


ROUNDS = Rounds[Walk, Ant](forecast, lambda ant, _: rules.picture(ant), make_one_run=True)
