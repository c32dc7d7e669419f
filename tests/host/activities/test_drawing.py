from dataclasses import replace
from itertools import pairwise, permutations, product
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from tests.rigs.trio import LIBRARY
from tracetable.activities.drawing import board
from tracetable.language.language import ENGLISH
from tracetable_engine.board import ALL_CELLS
from tracetable_engine.flowchart.chart import BOX_PLACES, Box, Chart, Expression
from tracetable_engine.flowchart.picture import arrows, result_cells

NAMES = st.sampled_from([*"abcde", "stop"])
BOXES = st.builds(Box, st.just(Expression(None, "+", 1)), NAMES, st.none() | NAMES)


@given(st.fixed_dictionaries(dict.fromkeys("abcde", BOXES)))
def test_every_box_has_its_own_cell_and_arrows_go_round_the_others(boxes):
    chart = Chart((1,), "a", boxes)
    assert len(set(chart.places.values())) == 7
    for arrow in arrows(chart):
        assert arrow.cells[-1] == chart.places[arrow.target]
        assert not set(arrow.cells[1:-1]) & set(chart.places.values())
        assert all(
            abs(a.row - b.row) + abs(a.column - b.column) == 1 for a, b in pairwise(arrow.cells)
        )


def test_a_start_lacks_a_card_only_where_arrows_and_boxes_fill_the_board():
    chart, ends = LIBRARY.find("flowchart-make-loop").setup, ["test", "sum", "stop"]
    test, sum = Expression(None, "<", 9), Expression(None, "+", 3)
    for (one, other), first, yes, no, then in product(
        permutations(BOX_PLACES, 2), ends[:2], ends, ends, ends
    ):
        boxes = {"test": Box(test, no, yes, one), "sum": Box(sum, then, None, other)}
        made = replace(chart, first=first, boxes=boxes)
        taken = {*made.places.values()}.union(*(arrow.cells for arrow in arrows(made)))
        free, cards = {cell for cell in ALL_CELLS if cell.row >= 3} - taken, {*result_cells(made)}
        assert cards <= free and len(cards) == min(len(free), len(chart.starts))


def test_every_lesson_is_drawn_as_well_formed_svg():
    for lesson in LIBRARY.all():
        for paper in (False, True):
            drawn = board(ENGLISH, lesson, lesson.activity.start(lesson.setup), paper=paper)
            assert ElementTree.fromstring(drawn).tag.endswith("svg")
