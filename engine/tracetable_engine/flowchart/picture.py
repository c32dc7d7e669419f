"""The flowchart on the top rows, the number line on the bottom ones, and results in between."""

from math import ceil

from tracetable_engine.board import ALL_CELLS, SIDE, Cell
from tracetable_engine.flowchart.arrows import arrows
from tracetable_engine.flowchart.chart import SHORT_LINE, STOP, Chart
from tracetable_engine.flowchart.rules import BRANCHES, Run
from tracetable_engine.picture import Mark, Picture, Token


def picture(run: Run) -> Picture:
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


def _chart(run: Run) -> dict[Cell, Mark]:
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


def _results(run: Run) -> dict[Cell, Mark]:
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
