"""The box of pieces, and the cards that go with it."""

import io
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rigs.printing import make_box, make_pdfs
from tests.rigs.reading_pdfs import pages_of, text_of
from tests.rigs.trio import CASES, LIBRARY, Trio, lesson_named, positions, tracetable
from tracetable.activities.common.pictures import Icon
from tracetable.activities.common.tabletop import BLANK, SWAP, Face
from tracetable.activities.flowchart.tabletop import arrow_pieces
from tracetable.activities.folders import examples, presentation_of
from tracetable.activities.garden.tabletop import ASKS
from tracetable.activities.laying import overlay_of, overlay_under
from tracetable.language.language import ENGLISH
from tracetable.store.library import built_in_lessons
from tracetable.views.paper import on_the_table
from tracetable.views.paper.audience import Audience
from tracetable.views.tabletop import prints
from tracetable.views.tabletop.box import box, in_order, number_lines
from tracetable.views.tabletop.prints import first_pieces
from tracetable_engine.flowchart.chart import Box, Chart, Expression
from tracetable_hardware.profile import OledChip, Profile


def faces(pieces):
    return Counter(piece.face for piece in pieces)


LINES = number_lines(built_in_lessons())
LOOSE, MM = box(built_in_lessons()), 72 / 25.4
BOX = sum(map(faces, LINES), LOOSE)


@cache
def made():
    return make_box(LIBRARY, Profile(), "a4", Audience())


def laid_out(pdf):
    return pdfplumber.open(io.BytesIO(pdf)).pages


def assert_can_be_drawn_on_blanks(lacking):
    """No box could hold every flowchart that pupils might make."""
    kinds = Counter(face.icon.macro for face in lacking.elements())
    assert kinds.pop("arrow_piece", 0) <= BOX[BLANK]
    assert all(n <= BOX[Face(Icon("flowchart", kind, ("",)))] for kind, n in kinds.items())


@pytest.mark.parametrize("lesson", LIBRARY.all(), ids=lambda lesson: lesson.id)
def test_it_has_every_piece_that_a_built_in_lesson_ever_has_out(lesson):
    for table in positions(lesson):
        pieces = presentation_of(lesson).tabletop.pieces(table.game.shown.state)
        # A start's card is printed with a gap, in which pupils write the result.
        out = faces(piece for piece in pieces if piece.face.icon.macro != "result")
        out -= faces(overlay_under(table, pieces))
        if lesson.kind == "make" and lesson.traced.name == "flowchart":
            assert_can_be_drawn_on_blanks(out - BOX)
        else:
            assert [face for face, count in out.items() if count > BOX[face]] == []
    assert faces(first_pieces(lesson)) - faces(overlay_of(lesson)) <= BOX


@pytest.mark.parametrize(
    "file", [*examples().values(), *CASES.glob("*.toml")], ids=lambda p: p.stem
)
def test_a_teachers_lesson_needs_no_more_than_its_blanks(file):
    lacking = faces(first_pieces(lesson_named(str(file)))) - BOX
    assert lacking.total() <= BOX[BLANK]


NAMES = st.sampled_from([*"abcde", "stop"])
BOXES = st.builds(Box, st.just(Expression(None, "+", 1)), NAMES, st.none() | NAMES)


@given(st.fixed_dictionaries(dict.fromkeys("abcde", BOXES)))
def test_the_arrows_of_any_flowchart_can_be_laid(boxes):
    chart = Chart((1,), "a", boxes)
    pieces = list(arrow_pieces(chart))
    assert len({piece.cell for piece in pieces} - set(chart.places.values())) == len(pieces)
    assert (Counter(piece.face for piece in pieces) - BOX).total() <= BOX[BLANK]


def test_a_puzzle_that_asks_everything_still_has_a_place_for_each_choice():
    lesson = lesson_named(
        lesson_named("garden-22")
        .text.replace('"B", "-"', '"B", "Z"')
        .replace("[plots]", '[plots]\nZ = { type = "transform", shape = "heart" }')
    )
    card = presentation_of(lesson).tabletop.card(lesson)
    assert {*ASKS, SWAP} <= card.lamps.keys()
    cells = Counter(piece.cell for piece in first_pieces(lesson) if piece.face.window != "none")
    assert max(cells.values()) == 1
    assert Counter(piece.face.icon.macro for piece in first_pieces(lesson))["paint"] == 5


def test_the_cutting_file_has_a_window_in_every_piece_at_the_pitch():
    root, (pieces, tokens) = (
        ElementTree.fromstring(made()["pieces.svg"]),
        in_order(LOOSE.elements()),
    )
    (cut,) = root.iterfind("{*}g[@id='cut']")
    assert [path.get("d").count("z") for path in cut.iterfind("{*}path")] == [2] * len(pieces)
    assert len(cut.findall("{*}circle")) == len(tokens)
    assert Counter(face.icon.macro for face in tokens) == {"token": 25, "flag": 5}
    lines = [
        (len(it.findall("{*}rect")), len(it.findall("{*}path"))) for it in cut.iterfind("{*}g")
    ]
    assert sorted(lines) == [(1, 7), (1, 21)]
    assert float(root.get("width")[:-2]) / int(root.get("viewBox").split()[2]) == pytest.approx(
        0.333
    )


def test_a_goal_and_its_result_have_a_place_each_on_one_card():
    trio = Trio("flowchart-mend-jump").finish()
    run = trio.game.shown.state.run
    pieces = presentation_of(trio.game.lesson).tabletop.pieces(trio.game.shown.state)
    assert len({piece.cell for piece in pieces}) == len(pieces), "one piece lies on another"
    cards = [piece.face for piece in pieces if piece.face.icon.macro == "result"]
    for card, *numbers in zip(cards, run.chart.starts, run.chart.goal, run.outputs, strict=True):
        drawn = ElementTree.fromstring(prints.alone(ENGLISH, prints.piece(ENGLISH, card)))
        words = [text.text for text in drawn.iterfind(".//{*}text")]
        assert (words[::2], words[1::2]) == (["start", "goal", "gave"], [*map(str, numbers)])


def test_every_lesson_takes_few_sheets_and_no_tape():
    pieces, cards = laid_out(made()["pieces.pdf"]), pages_of(made()["cards.pdf"])
    assert len(pieces) <= 10 and len(cards) <= 35
    overlays = pages_of(made()["overlays.pdf"])
    assert len(overlays) <= 35 and not any("tape" in page for page in overlays)
    words = {w["text"]: (w["x0"] + w["x1"]) / 2 / MM for w in pieces[-1].extract_words()}
    assert words["13"] - words["12"] == pytest.approx(33.3, abs=0.3)
    text = " ".join(cards)
    assert text.count("Question card for") == 14 and "for: Stars only, Red only" in text
    programs = [lesson for lesson in LIBRARY.all() if lesson.traced.name == "program"]
    assert all(text.count(lesson.title) >= 2 for lesson in LIBRARY.all() if lesson not in programs)
    for profile, listings in [(Profile(), 0), (Profile(caption=OledChip.SSD1309), len(programs))]:
        levels = on_the_table.cards(LIBRARY, profile, Audience())["levels"]
        assert len(levels) == len(LIBRARY.all()) - len(programs) + listings


def test_on_a3_the_overlay_and_the_card_are_each_in_one_piece(tmp_path):
    assert tracetable("print", "garden-22", "--paper", "a3", "--out", tmp_path).returncode == 0
    pages = laid_out(overlays := (tmp_path / "overlays.pdf").read_bytes())
    assert (pages[1].width / MM, pages[1].height / MM) == pytest.approx((297, 420), abs=0.1)
    assert "overlay, piece" not in text_of(overlays)
    for words in ("card, piece 1 of 1", "Next board: Three", "your turn!"):
        assert words in text_of(overlays)


def test_the_sheets_tell_of_the_buttons_and_of_laying_the_table_out():
    pdfs = make_pdfs(LIBRARY.find("ant"), Profile(), "a4", Audience())
    assert "big button" in text_of(pdfs["pupils.pdf"])
    assert "Laying out a table" in text_of(pdfs["teacher.pdf"])


def test_the_command_writes_the_box(tmp_path):
    assert tracetable("pieces", "--out", tmp_path / "out", "--profile", "smallest").stderr == ""
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == sorted(made())
    assert "Question card" not in text_of(tmp_path / "out/cards.pdf")


def test_an_arrow_beyond_the_overlays_edge_is_a_loose_piece_with_a_place_that_can_be_found():
    trio = Trio(
        """activity = "flowchart"\ntitle = "Round the top"\nstarts = [1]\nfirst = "a"
        boxes.a = { test = "n < 3", yes = "b", no = "c" }
        boxes.b = { do = "n + 2", next = "d" }
        boxes.c = { do = "n - 1", next = "d" }
        boxes.d = { test = "n < 4", yes = "a", no = "stop" }"""
    )
    beyond = [piece for piece in first_pieces(trio.game.lesson) if piece.cell.row == 7]
    assert len(beyond) == 4 and all(piece.loose for piece in beyond)
    trio.press("back")
    guide = ""
    while trio.table.laying is not None:
        guide += " ".join(trio.looks["caption"] + trio.looks["caption_next"])
        trio.press("1 step")
    assert "the edge above E7" in guide and "8:" not in guide and "…" not in guide
