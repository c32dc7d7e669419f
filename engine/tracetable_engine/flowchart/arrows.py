"""Routes a flowchart's arrows along the grid, round its boxes and clear of each other."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from tracetable_engine.board import SIDE, STRIDES, Cell
from tracetable_engine.flowchart.chart import START, Box, Chart

ROWS = range(3, SIDE + 1)  # from just above the number line to a lane just off the grid
Lanes = dict[frozenset[Cell], tuple[Cell, Cell]]  # each stretch in use: where from, and its goal


class Arrow(NamedTuple):
    cells: tuple[Cell, ...]
    target: str
    label: str


def arrows(chart: Chart) -> list[Arrow]:
    return _arrows(chart.first, tuple(chart.boxes.items()))


@lru_cache(maxsize=64)
def _arrows(first: str, boxes: tuple[tuple[str, Box], ...]) -> list[Arrow]:
    chart = Chart((), first, dict(boxes))
    places = chart.places
    wanted = [(START, chart.first, "")]
    for name, box in chart.boxes.items():
        wanted += (
            [(name, box.next, "no"), (name, box.yes, "yes")] if box.yes else [(name, box.next, "")]
        )
    lanes: Lanes = {}
    found = []
    for source, target, label in sorted(
        wanted, key=lambda a: _apart(places[a[0]], places[a[1]], a[2])
    ):
        cells = _route(places[source], places[target], set(places.values()), lanes)
        lanes |= {frozenset(pair): (pair[0], cells[-1]) for pair in pairwise(cells)}
        found.append(Arrow(cells, target, label))
    return found


def crosses(arrow: Arrow, others: list[Arrow]) -> bool:
    elsewhere = {
        cell for other in others if other.target != arrow.target for cell in other.cells[1:-1]
    }
    return not elsewhere.isdisjoint(arrow.cells)


def _apart(a: Cell, b: Cell, label: str) -> tuple[int, bool]:
    """Short arrows get the straight ways, and a test's before a sum's."""
    return abs(a.column - b.column) + abs(a.row - b.row), not label


def _route(start: Cell, goal: Cell, boxes: set[Cell], lanes: Lanes) -> tuple[Cell, ...]:
    """The cheapest way. Arrows to the same box may merge; any other sharing is a last resort."""
    paths: list[tuple[int, tuple[Cell, ...], tuple[int, int]]] = [(0, (start,), (0, 0))]
    seen = set()
    while True:
        cost, cells, came = heappop(paths)
        here = cells[-1]
        if len(cells) > 1 and here == goal:
            return cells
        if (here, came) in seen or (len(cells) > 1 and here in boxes):
            continue
        seen.add((here, came))
        for stride in STRIDES.values():
            there = Cell(here.column + stride[0], here.row + stride[1])
            if there.column in range(SIDE) and there.row in ROWS and there not in cells[-2:]:
                used = lanes.get(frozenset((here, there)))
                clash = used is not None and (used != (here, goal) or here == start)
                crossed = any(there in lane and to != goal for lane, (_, to) in lanes.items())
                extra = 50 * clash + 4 * crossed + (stride != came) + 2 * (there.row == SIDE)
                heappush(paths, (cost + 2 + extra, (*cells, there), stride))
