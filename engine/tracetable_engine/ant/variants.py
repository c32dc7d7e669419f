"""An ant lesson's variants: the same walk, turned or moved to another part of the board."""

from collections.abc import Iterator
from dataclasses import replace

from tracetable_engine.activity import by_the_rules
from tracetable_engine.ant import rules
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.ant.rules import Ant
from tracetable_engine.board import Heading
from tracetable_engine.varying import Move, Variation, in_turn, shuffled


def others(walk: Walk) -> Iterator[Walk]:
    run = list(by_the_rules(rules.start(walk), rules.ask, rules.answer))
    turning = [ant for question, ant in run if question.name == "turn"]
    end, traps = run[-1][1], _traps(turning, Move(0))
    moving = turning[:-1] if end.at_boundary else turning
    if not moving:
        return
    cells = {*walk.black, end.cell, *(ant.cell for ant in turning)}
    turns = [Move(quarters) for quarters in (1, 2, 3, 0)]
    families = [
        shuffled(turn.slides(cells), turn.quarters)
        for turn in turns
        if _traps(turning, turn) >= traps
    ]
    for move in in_turn(families):
        is_at_the_edge = move.cell(end.cell).neighbour(move.heading(end.heading)) is None
        keeps_its_trap = _may_go_straight(moving, move) >= _may_go_straight(moving, Move(0))
        if move != Move(0) and keeps_its_trap and (is_at_the_edge or not end.at_boundary):
            start, heading = move.cell(walk.start), move.heading(walk.heading)
            black = frozenset(map(move.cell, walk.black))
            yield replace(walk, start=start, heading=heading, black=black)


def _traps(turning: list[Ant], move: Move) -> set[str]:
    """The traps that a walk has because of the ways that the ant faces.

    This does not call `rules.slip`, so a change to that changes no variant.
    """
    traps = set()
    for ant in turning:
        heading = move.heading(ant.heading)
        traps.add("south" if heading is Heading.SOUTH else f"not south, on {ant.colour}")
        if heading in (Heading.EAST, Heading.WEST):
            traps.add("sideways")
    return traps


def _may_go_straight(moving: list[Ant], move: Move) -> bool:
    """Whether a pupil who moves before turning ever has a square to move to."""
    return any(move.cell(ant.cell).neighbour(move.heading(ant.heading)) for ant in moving)


VARIATION = Variation(others)
