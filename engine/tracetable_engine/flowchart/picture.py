"""A flowchart on the grid: boxes and arrows at the top, then results, then the number line."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from tracetable_engine.board import ALL_CELLS, SIDE, STRIDES, Cell
from tracetable_engine.flowchart.chart import SHORT_LINE, START, STOP, Box, Chart
from tracetable_engine.flowchart.rules import BRANCHES, ChartRun
from tracetable_engine.picture import Mark, Picture, Token


def picture(run: ChartRun) -> Picture:
    if run.over:
        labels = dict.fromkeys(result_cells(run.chart, over=True), Mark.LAY)
        return Picture(labels | _bars(run.outputs))
    chart = run.chart
    line = dict(zip(chart.number_line, ALL_CELLS, strict=False))
    least = run.value if run.asking == "value" else 0  # the other numbers are choices then
    counted = {cell: Mark.COUNTED for n, cell in line.items() if least <= n <= run.value}
    numbers = {str(n): cell for n, cell in line.items()}
    return Picture(
        marks=_chart(run) | _results(run) | counted,
        tokens=(Token(chart.places[run.box], "marker"),),
        places={"box": chart.places, "value": numbers}.get(run.asking, {}),
        card=BRANCHES if run.asking == "branch" else (),
        spare_row=1 if chart.number_line == SHORT_LINE else 3,
    )


def _chart(run: ChartRun) -> dict[Cell, Mark]:
    chart, here = run.chart, run.chart.places[run.box]
    marks = {cell: Mark.PATH for arrow in arrows(chart) for cell in arrow.cells if cell.row < SIDE}
    for name, box in chart.boxes.items():
        marks[chart.places[name]] = Mark.DECISION if box.is_test else Mark.ACTION
    for arrow in arrows(chart):  # the trio's own yes or no stays lit until the marker moves on
        if (arrow.cells[0], arrow.label) == (here, run.branch) and arrow.cells[1].row < SIDE:
            marks[arrow.cells[1]] = Mark.POINTED
    return marks


def result_cells(chart: Chart, *, over: bool = False) -> list[Cell]:
    """Where each start's result is kept, as far as there is room. At the end, above its bar."""
    row = SIDE - 1 if over else 2 if chart.number_line == SHORT_LINE else 3
    crossed = {cell for arrow in arrows(chart) for cell in arrow.cells} if not over else ()
    free = (cell for column in range(SIDE) if (cell := Cell(column, row)) not in crossed)
    return list(free)[: len(chart.starts)]


def _results(run: ChartRun) -> dict[Cell, Mark]:
    earlier = [Mark.KEPT] * len(run.outputs)
    marks = [*(earlier[:-1] if run.box == STOP else earlier), Mark.POINTED]
    return dict(zip(result_cells(run.chart), marks + [Mark.SHELF] * SIDE, strict=False))


def _bars(outputs: tuple[int, ...]) -> dict[Cell, Mark]:
    """A bar for each of the first seven results. Past 7, a pixel stands for 2 or 3."""
    scale = max(1, ceil(max(outputs) / SIDE))
    return {
        Cell(column, row): Mark.COUNTED
        for column, output in enumerate(outputs[:SIDE])
        for row in range(ceil(output / scale))
    }


ROWS = range(3, SIDE + 1)  # from just above the number line to a lane just off the grid
Lanes = dict[frozenset[Cell], tuple[Cell, Cell]]  # each stretch in use: where from, and its goal


class Arrow(NamedTuple):
    cells: tuple[Cell, ...]
    target: str
    label: str


def arrows(chart: Chart) -> list[Arrow]:
    """A chart's arrows, routed along the grid, round its boxes and clear of each other."""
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
    """Return a sort key for routing: short arrows first, and a test's before a sum's."""
    return abs(a.column - b.column) + abs(a.row - b.row), not label


def _route(start: Cell, goal: Cell, boxes: set[Cell], lanes: Lanes) -> tuple[Cell, ...]:
    """The cheapest path. Arrows to the same box may merge; any other sharing is a last resort."""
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
