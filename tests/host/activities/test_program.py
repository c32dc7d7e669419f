"""A program as pupils meet it: on the page, the lights, the caption, paper and aloud."""

import re
from itertools import pairwise

import pytest

from tests.rigs.trio import Trio, lesson_named, right_line
from tracetable.activities import drawing, prompts
from tracetable.activities.common.presentation import Concept
from tracetable.activities.common.rounds import rounds_as_given
from tracetable.activities.program.figure import figure_of
from tracetable.activities.situations import caption_of
from tracetable.classroom.attention import Labels, flags_of
from tracetable.classroom.progress.tries import concept_of
from tracetable.device.caption.lines import wrap
from tracetable.device.caption.pages import pages
from tracetable.device.lights.glyphs import NO_CAPTION
from tracetable.device.lights.paint import paint
from tracetable.device.lights.palette import BLUE, CARS, DIM, ORANGE, PINK
from tracetable.device.lights.scene import place
from tracetable.language.direction import END, ISOLATE, unmarked
from tracetable.language.language import ENGLISH
from tracetable.language.languages import Languages
from tracetable.language.messages import _, code_text
from tracetable.views.paper import rounds
from tracetable.views.tabletop import prints, twin
from tracetable.views.tabletop.twin import lying_on
from tracetable.views.web.pupils.table_page import parts_of
from tracetable_engine.board import ALL_CELLS, CELLS
from tracetable_engine.demonstration import right_answers
from tracetable_engine.interlude import Showing
from tracetable_engine.program import rounds as engine_rounds
from tracetable_engine.think import rehearse
from tracetable_hardware.profile import Profile


def program(code, inputs="[]"):
    return f'activity = "program"\ntitle = "T"\ninputs = {inputs}\ncode = """\n{code}\n"""\n'


STAIRS = program(
    """size = int(input())
for x in range(1, size + 1):
    if x > 1:
        light(x * 2, x, "blue")
    light(x, x + 3)
print(size * 2)""",
    "[[2], [3]]",
)
SORT = program(
    """bars = [7, 6, 5, 4, 3, 2, 1]
for turn in range(6):
    for i in range(6 - turn):
        if bars[i] > bars[i + 1]:
            bars[i], bars[i + 1] = bars[i + 1], bars[i]"""
)


def scene_of(trio):
    return paint(trio.table, trio.game.picture)


def lit_on(trio):
    frame = scene_of(trio).at(0)
    return {str(cell): frame[place(cell)] for cell in ALL_CELLS if any(frame[place(cell)])}


def words_in(html):
    return re.sub(r"<[^>]*>", " ", html)


def test_an_outcome_is_a_picture_everywhere_and_its_stored_text_is_never_shown():
    trio, drawn, heard = Trio(STAIRS, "think"), set(), set()
    choices = trio.game.choices
    assert parts_of(trio.table)["choices"].count("<svg") == len(choices)
    for _choice in choices:
        trio.press("1 next")
        cells = [it.split(":")[0] for it in trio.game.choice.split()]
        assert sorted(lit_on(trio)) == sorted(set(cells) - {"nothing"})
        drawn.add(frozenset(lit_on(trio).items()))
        heard.add(said := ENGLISH.say(prompts.label_in_full(trio.game, trio.game.choice)))
        caption = [line for page in pages(caption_of(trio.table), ENGLISH) for line in page.lines]
        shown = [said, *caption, words_in(parts_of(trio.table)["choices"])]
        assert not re.search(r"\b[A-G][1-7]\b|\|", " ".join(shown))
    assert len(heard) == len(choices)
    form = rounds.form(trio.game.lesson, rounds_as_given(trio.game.lesson))
    assert len(form["pictures"][0]) == len(drawn)


def test_the_picture_dims_under_the_choices_and_is_bright_at_the_end():
    trio = Trio(STAIRS).play_until(question="print")
    assert all(max(colour) <= max(DIM) for colour in lit_on(trio).values())
    trio.play_until(question="light").press(right_line(trio.game))
    trio.play_until(question="light").press(f"{trio.game.seat} next")
    bright = {cell: colour for cell, colour in lit_on(trio).items() if max(colour) > max(DIM)}
    assert bright == dict.fromkeys(trio.game.choices, BLUE) | {trio.game.choice: PINK}
    assert lit_on(trio.finish())["D2"] == CARS["blue"]


def test_a_run_s_picture_stays_until_the_next_is_begun():
    trio = Trio(STAIRS).play_until(phase="swap")
    assert set(lit_on(trio)) == {"A4", "B5", "D2"}
    trio.play_until(phase="playing").press(right_line(trio.game))
    assert not lit_on(trio)


def test_every_swap_of_a_sort_is_seen_when_the_table_runs_it_and_none_loses_a_bar():
    trio = Trio(SORT, "think")
    assert len(lit_on(trio)) == sum(range(8))
    running = [it for it in trio.finish().game.interlude if it.showing is not Showing.PICKS]
    lists = [*dict.fromkeys(still.state.screen.bars for still in running)]
    assert len(lists) == 22
    assert all(sum(a != b for a, b in zip(*pair, strict=True)) == 2 for pair in pairwise(lists))
    states = (state for state, _asked, _said in right_answers(trio.game.lesson))
    assert all(sorted(state.screen.bars) == [*range(1, 8)] for state in states)


def test_the_painter_moves_the_bars_so_that_a_sort_has_work_for_every_seat():
    asked = [question for _run, question, _said in right_answers(Trio(SORT).game.lesson)]
    assert {it.about["name"][:5] for it in asked if it.role == "painter"} == {"bars["}
    assert {it.role for it in asked} == {"reader", "keeper", "painter"}


def test_the_reader_is_never_asked_the_way_from_one_line_twice_running():
    asked = [(it.step, it.name) for _state, it, _said in right_answers(lesson_named(SORT))]
    assert not any(one == other and one[1] == "next" for one, other in pairwise(asked))


def test_at_a_for_the_reader_is_asked_whether_its_variable_has_a_next_number():
    trio = Trio(STAIRS).play_until(question="next")
    assert "Line 2: is there a next x?" in unmarked(parts_of(trio.table)["question"])
    assert "a next x?" in " ".join(pages(caption_of(trio.table), ENGLISH)[0].lines)


def test_a_dark_picture_is_called_dark_so_that_the_table_does_not_seem_broken():
    game = Trio(program("if int(input()) > 3:\n    light(1, 1)", "[[2]]"), "think").game
    labels = {it: ENGLISH.say(prompts.label(game, it)) for it in game.choices}
    assert [it for it, label in labels.items() if label.endswith(": dark")] == ["nothing"]


def test_the_caption_has_the_values_that_the_line_needs_on_its_first_page():
    trio = Trio(SORT).play_until(step=5)
    first = " ".join(pages(caption_of(trio.table), ENGLISH)[0].lines)
    assert "bars=[7,6,5,4,3,2,1]" in first and "i=0" in first and "turn" not in first


def test_the_listing_is_on_a_card_and_the_page_marks_its_running_line():
    trio = Trio(STAIRS).play_until(question="light")
    card = lying_on(trio.table, Profile(), ENGLISH, trio.game.shown.state)["list"]
    assert "light(x, x + 3)" in card
    marked = parts_of(trio.table)["board"].split('class="running"')
    assert len(marked) == 2 and words_in(marked[1].partition(">")[2]).split()[0] == "5"


@pytest.mark.parametrize(("lesson", "needs"), [(STAIRS, True), ("ant", False)], ids=["yes", "no"])
def test_a_table_with_no_caption_says_so_if_its_lesson_needs_one(lesson, needs):
    trio = Trio(lesson)
    assert flags_of(trio.table, Labels()) == []
    trio.table.has_a_caption = False
    assert flags_of(trio.table, Labels()) == ["needs a caption"] * needs
    frame = scene_of(trio).at(1)
    assert (
        {cell for cell in CELLS.values() if frame[place(cell)] == ORANGE} == NO_CAPTION
    ) == needs


@pytest.mark.parametrize("length", [10, 40, 76])
def test_twenty_lines_stay_in_their_box_and_off_the_grid(length):
    code = "\n".join(["    " + "x" * length] * 19 + ["x = 1  # " + "y" * 70])
    listing, grid, _values = figure_of(code, True)
    box = listing.box
    assert listing.size <= listing.pitch <= box.height / 20
    assert all(it.left + it.width <= box.width for line in listing.lines for it in line.pieces)
    assert box.left + box.width < grid.left or box.top + box.height < grid.top


def test_code_stays_left_to_right_among_arabic_words_and_a_teacher_s_stays_text():
    arabic, code = Languages().get("ar"), "bars[i] = [1, -2]"
    said = arabic.say(_("Line {line}: {code}", line=3, code=code_text(code)))
    assert f"{ISOLATE}{code}{END}" in said
    assert code in wrap(said, 999, "rtl")[0].from_the_left
    lesson = lesson_named(program('print("<b>")  # <i>'))
    assert not re.search(
        "<[bi]>", drawing.board(arabic, lesson, Trio(lesson.text).finish().game.shown.state)
    )


def test_a_question_counts_under_the_concept_of_its_line():
    lesson = lesson_named(STAIRS)
    found = {(it.about["line"], concept_of(lesson, it)) for _, it, _ in right_answers(lesson)}
    assert found == {
        ("1", Concept.VALUE),
        ("2", Concept.LOOP),
        ("3", Concept.CONDITION),
        ("4", Concept.OUTPUT),
        ("5", Concept.OUTPUT),
        ("5", Concept.LOOP),
        ("6", Concept.OUTPUT),
    }


def test_no_press_forecasts_a_round_that_was_rehearsed():
    text = program("n = int(input())\nprint(n * 17)", "[[2], [3], [4]]")
    rehearse(lesson_named(text))
    worked_out = engine_rounds._outcomes.cache_info().misses
    Trio(text, "think").finish()
    assert engine_rounds._outcomes.cache_info().misses == worked_out


@pytest.mark.parametrize(
    ("last_line", "result"), [("print(n + 1)", "3"), ("n += 1", "n = 3"), ("a = [n, 1]", "[2, 1]")]
)
def test_the_last_run_s_result_is_called_the_last_above_the_next_run_s_question(last_line, result):
    trio = Trio(program(f"n = int(input())\n{last_line}", "[[2], [5]]")).play_until(phase="swap")
    noted = ENGLISH.say(prompts.latest_result(trio.play_until(phase="playing").game))
    assert unmarked(noted) == f"Last result: {result}."


def test_what_a_trio_makes_at_a_real_table_is_written_on_a_card_that_the_box_does_not_keep():
    trio = Trio("program-make-picture")
    trio.say("add", "more", trio.game.setup.tray[6])
    lesson, draft = trio.game.lesson, trio.game.setup
    written, _tray = (words_in(it.inside) for it in prints.program_cards(ENGLISH, lesson, draft))
    assert "Our program" in written and "light" in written
    [kept] = prints.program_cards(ENGLISH, lesson, to_write_on=False)
    assert "".join(re.findall(r'fill="#1446ff"/>.*?>(\d)<', kept.inside)) == "12345671234"


def test_the_twin_pencils_a_mend_in_and_the_caption_says_what_to_write():
    trio = Trio("program-mend-sort").play_until(question="mend")
    trio.say("mend", "line-2", "for turn in range(3):")
    card = lying_on(trio.table, Profile(), ENGLISH, trio.game.shown.state)["list"]
    assert "range(3):" in words_in(card.partition("Change what?")[0])
    news = unmarked(ENGLISH.say(caption_of(trio.table).news))
    assert news == "Line 2: for turn in range(3): (no indent)."


def test_the_caption_tells_at_once_why_a_watched_run_failed():
    trio = Trio("program-make-flag", "think")
    trio.say("light(x, 4, colour)", "run")
    assert "Line 1 uses x" in " ".join(trio.looks["caption"])


def test_a_later_run_s_input_is_marked_in_the_other_team_s_trace():
    rows = prompts.their_rows(Trio("program-find-score", "think").game)
    told = [unmarked(ENGLISH.say(rows[at]["value"])) for at in (0, 6)]
    assert told == ["coins = 4", "coins = 7 (run 2)"]


def test_only_a_printed_level_card_warns_of_a_missing_caption():
    table = Trio(STAIRS).table
    assert "crossed box" in prints.level_card(ENGLISH, table.game.lesson, None).inside
    lying = twin.lying_on(table, Profile(), ENGLISH, table.game.shown.state)
    assert "crossed box" not in lying["level"]


def test_a_finds_picks_are_named_as_steps_so_that_none_is_taken_for_a_line_of_code():
    trio = Trio("program-find-place", "think")
    for step in "234":
        trio.say(step)
    said = prompts.picks(trio.game.lesson, trio.game.predictions)
    assert [*map(ENGLISH.say, said)] == ["Seat 1: step 2.", "Seat 2: step 3.", "Seat 3: step 4."]
