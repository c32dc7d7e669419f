from itertools import pairwise
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from tests.rigs.trio import LIBRARY
from tracetable.activities.drawing import board
from tracetable.language.language import ENGLISH
from tracetable_engine.flowchart.chart import Box, Chart, Expression
from tracetable_engine.flowchart.picture import arrows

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


def test_every_lesson_is_drawn_as_well_formed_svg():
    for lesson in LIBRARY.all():
        for paper in (False, True):
            drawn = board(ENGLISH, lesson, lesson.activity.start(lesson.setup), paper=paper)
            assert ElementTree.fromstring(drawn).tag.endswith("svg")
