"""A flowchart's arrows, cut up into a piece for each cell that they cross."""

from collections import defaultdict
from collections.abc import Iterator

from tracetable.activities.common.part import Part
from tracetable.activities.common.pieces import Face, Piece
from tracetable.activities.common.sketch import HEAD, Sketch
from tracetable.activities.flowchart.words import BRANCHES
from tracetable.language.messages import _
from tracetable_engine.board import SIDE, STRIDES, Cell
from tracetable_engine.flowchart.arrows import arrows
from tracetable_engine.flowchart.chart import Chart

SIDES = list(STRIDES.values())  # numbered clockwise from north
Way = tuple[int, int]  # the side that an arrow comes in by, and the side that it leaves by


def arrow_face(ways: tuple[Way, ...], label: str = "") -> Face:
    return Face(Part("flowchart", "arrow_piece", (ways, label)), "middle")


def arrow_pieces(chart: Chart) -> Iterator[Piece]:
    crossings: defaultdict[Cell, set[Way]] = defaultdict(set)
    labels = {arrow.cells[1]: arrow.label for arrow in arrows(chart) if arrow.label}
    for cells, *_rest in arrows(chart):
        for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
            crossings[cell].add((_side(cell, before), _side(cell, after)))
    for cell, ways in crossings.items():
        label = labels.get(cell, "")
        # A plain one is turned to fit. One with a word on it must stay the right way up.
        turn = 0 if label else min(out for _in, out in ways)
        printed = tuple(sorted(((a - turn) % 4, (b - turn) % 4) for a, b in ways))
        name = _("arrow for {answer}", answer=BRANCHES[label]) if label else _("arrow")
        above_the_grid = cell.row == SIDE  # where no overlay reaches
        yield Piece(arrow_face(printed, label), cell, name, _sketch(ways), turn, above_the_grid)


def _side(cell: Cell, other: Cell) -> int:
    return SIDES.index((other.column - cell.column, other.row - cell.row))


def _sketch(ways: set[Way]) -> Sketch:
    spoke, sketch = Sketch((((0, 0), (0, -50)),)), Sketch()
    for into, out in sorted(ways):
        sketch = sketch.on(spoke.moved(turn=into)).on(HEAD.on(spoke).moved(turn=out))
    return sketch
