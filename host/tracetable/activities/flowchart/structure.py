"""Finds the loops and decisions that a flowchart's arrows stand for.

A chart has at most five boxes, so every way of writing it is tried, and the shortest is kept.
`_Search.between(box, end)` is code that starts at `box`, and runs off its last line just when the
marker comes to `end`. A box may be written twice, as before a loop and again inside it.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tracetable_engine.flowchart.chart import STOP, Chart


class Construct(Enum):
    DO = auto()
    IF = auto()
    WHILE_YES = auto()
    WHILE_NO = auto()
    FOREVER = auto()
    RETURN = auto()


# In lines. A jump counts for more, so a loop with its test on top is chosen if there is one.
COSTS = {Construct.RETURN: 3, Construct.FOREVER: 2}
MOST_LINES = 22  # beyond this, a variable for the place is easier to read


class Step(NamedTuple):
    form: Construct
    box: str
    body: "Steps" = ()
    otherwise: "Steps" = ()


Steps = tuple[Step, ...]
Boxes = frozenset[str]


def structured(chart: Chart) -> Steps | None:
    """The chart as loops and decisions, or None if it is too tangled for a readable length."""
    return _Search(chart).between(chart.first, STOP, frozenset(), frozenset())


def returns_early(steps: Steps) -> bool:
    return any(it.form is Construct.RETURN or returns_early(it.body + it.otherwise) for it in steps)


def _cost(steps: Steps) -> int:
    return sum(
        COSTS.get(step.form, 1)
        + bool(step.body and step.otherwise)
        + _cost(step.body + step.otherwise)
        for step in steps
    )


class _Search:
    """The search for a chart's shortest code.

    `loops` are the heads of the enclosing loops, and `passed` the boxes reached since the
    innermost began. To reach one of them again would take a jump, which Scratch lacks.
    """

    def __init__(self, chart: Chart) -> None:
        self._boxes = chart.boxes
        self._found: dict[tuple[str, str, Boxes, Boxes], Steps | None] = {}

    def between(self, box: str, end: str, loops: Boxes, visited: Boxes) -> Steps | None:
        if box == end:
            return ()
        if box == STOP:
            return (Step(Construct.RETURN, STOP),)
        if box in loops or box in visited:
            return None
        if (place := (box, end, loops, visited)) not in self._found:
            ways = [*self._loops(*place), *self._once(box, end, loops, visited | {box})]
            shortest = min(ways, key=_cost, default=None)
            self._found[place] = shortest if shortest and _cost(shortest) <= MOST_LINES else None
        return self._found[place]

    def _once(self, name: str, end: str, loops: Boxes, visited: Boxes) -> Iterator[Steps]:
        box = self._boxes[name]
        if box.yes is None:
            if (rest := self.between(box.next, end, loops, visited)) is not None:
                yield Step(Construct.DO, name), *rest
            return
        for join in dict.fromkeys([end, *self._boxes]):
            if (rest := self.between(join, end, loops, visited)) is None:
                continue
            yes, no = (self.between(to, join, loops, visited) for to in (box.yes, box.next))
            if yes is not None and no is not None:
                yield Step(Construct.IF, name, yes, no), *rest

    def _loops(self, name: str, end: str, loops: Boxes, visited: Boxes) -> Iterator[Steps]:
        box, inside = self._boxes[name], (name, loops | {name}, frozenset[str]())
        if box.yes is not None:
            ways = (Construct.WHILE_YES, box.yes, box.next), (Construct.WHILE_NO, box.next, box.yes)
            for form, round_again, out in ways:
                body = self.between(round_again, *inside)
                rest = self.between(out, end, loops, visited | {name})
                if body is not None and rest is not None:
                    yield Step(form, name, body), *rest
        for body in self._once(name, *inside):
            yield (Step(Construct.FOREVER, name, body),)
