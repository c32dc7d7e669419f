"""The flowchart on the top rows and the number line on the bottom ones, kept apart."""

from math import ceil

from tracetable_engine.board import ALL_CELLS, SIDE, Cell
from tracetable_engine.flowchart.chart import SHORT_LINE, START, STOP
from tracetable_engine.flowchart.rules import BRANCHES, Run
from tracetable_engine.picture import Mark, Picture, Token


def picture(run: Run) -> Picture:
    if run.box == STOP:
        return Picture(_bars(run.outputs))
    chart = run.chart
    marks = {chart.places[START]: Mark.PATH, chart.places[STOP]: Mark.PATH}
    for name, box in chart.boxes.items():
        marks[chart.places[name]] = Mark.DECISION if box.is_test else Mark.ACTION
    line = dict(zip(chart.number_line, ALL_CELLS, strict=False))
    marks |= {cell: Mark.COUNTED for n, cell in line.items() if n <= run.value}
    numbers = {str(n): cell for n, cell in line.items()}
    short = chart.number_line == SHORT_LINE
    cards = {"branch": BRANCHES, "value": tuple(numbers) if short else ()}
    return Picture(
        marks=marks,
        tokens=(Token(chart.places[run.box], "marker"),),
        places={"box": chart.places, "value": numbers}.get(run.asking, {}),
        card=cards.get(run.asking, ()),
        spare_row=2 if short else 3,
    )


def _bars(outputs: tuple[int, ...]) -> dict[Cell, Mark]:
    """A bar for each of the first seven results. Past 7, a pixel stands for 2 or 3."""
    scale = max(1, ceil(max(outputs) / SIDE))
    return {
        Cell(column, row): Mark.COUNTED
        for column, output in enumerate(outputs[:SIDE])
        for row in range(ceil(output / scale))
    }
