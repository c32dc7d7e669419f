"""With no caption, the lights, pieces and card tell a trio all that it needs."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from tests.rigs.film import Film, differ_by_more_than_a_shade
from tests.rigs.sample import SAMPLE
from tests.rigs.trio import (
    LIBRARY,
    Trio,
    as_buttons,
    detached_copy,
    lesson_named,
    positions,
    right_line,
)
from tracetable.activities.common.tabletop import SWAP
from tracetable.activities.flowchart.tabletop import CARD as FLOWCHARTS_CARD
from tracetable.activities.folders import presentation_of
from tracetable.activities.laying import laid_so_far
from tracetable.activities.prompts import first_setup
from tracetable.activities.prompts import label as label_of
from tracetable.activities.situations import caption_of
from tracetable.activities.tasks.bench import PREDICT
from tracetable.device.buttons import PRESSES, push
from tracetable.device.lights import glyphs, palette
from tracetable.device.lights.paint import paint
from tracetable.device.lights.scene import ROUND, place
from tracetable.device.lights.show import Show
from tracetable.device.lights.signals import BOTH_STRIPS, pixels_of
from tracetable.language.language import ENGLISH
from tracetable.table.ignored import choices_of
from tracetable_engine.board import ALL_CELLS, CELLS
from tracetable_engine.flowchart.picture import result_cells
from tracetable_engine.garden.shelves import shelves
from tracetable_hardware.panel import CHOICE_STRIP, GRID, OFF, QUESTION_STRIP, SEAT_LAMPS, Button
from tracetable_hardware.profile import BUILT_IN

every_lesson = pytest.mark.parametrize("lesson", LIBRARY.all(), ids=lambda lesson: lesson.id)


def at_rest(table):
    return tuple(paint(table, table.game.picture).rest)


def cells(frame, colour):
    return {str(ALL_CELLS[pixel]) for pixel in GRID if frame[pixel] == colour}


def what_is_asked(table):
    game, question = table.game, table.game.shown.question
    if laid_so_far(table):
        return "to lay the board"
    if table.menu or table.phase in ("paused", "done"):
        return table.phase
    about = [question.about.get(name) for name in ("cell", "car", "signal")]
    return table.phase, game.seat, *([question.name, *about] if not game.swapping else [])


def with_each_helper(lesson):
    """Its positions. A Find may ask only one role before its slip, so there each seat helps too."""
    for table in positions(lesson):
        yield table
        if lesson.has_a_slip and table.phase == "playing" and not table.game.choice:
            passed = detached_copy(table)
            for _other_seat in range(2):
                push(passed, PRESSES[Button.PASS])
                yield passed


@every_lesson
def test_positions_that_ask_different_things_differ_by_more_than_a_shade(lesson):
    seen = {(what_is_asked(table), at_rest(table)) for table in with_each_helper(lesson)}
    assert len({asked for asked, _ in seen}) > 8
    for (asked, frame), (other, others_frame) in combinations(seen, 2):
        assert asked == other or differ_by_more_than_a_shade(frame, others_frame), (asked, other)


@pytest.mark.parametrize("lesson", SAMPLE, ids=lambda lesson: lesson.id)
@pytest.mark.parametrize("size", ["standard", "smallest"])
def test_every_press_gets_a_visible_reply(lesson, size):
    profile, met = BUILT_IN[size], set()
    seen = 70 if profile.lamps else 49
    for table in positions(lesson):
        game = table.game
        question = game.shown.question and game.shown.question.name
        kind = (table.phase, game.mode, question, bool(game.choice), table.laying is None)
        if kind in met or (game.mode != "step" and not profile.can_choose):
            continue
        met.add(kind)
        for button in profile.pins:
            tried = detached_copy(table)
            tried.can_choose = profile.can_choose
            pressed, left = (Show(tried, 0, lamps=profile.lamps) for _ in range(2))
            tried.watch(lambda change, show=pressed: show.changed(change, 0))
            push(tried, PRESSES[button])
            frames = ([it.frame(t)[0][:seen] for t in (0.1, 0.3, 0.5)] for it in (pressed, left))
            assert any(map(differ_by_more_than_a_shade, *frames)), (kind, button)
    # A Find may have no swap, and a program has nothing to lay out.
    has_a_guide = lesson.traced.name != "program"
    assert len(met - {kind for kind in met if kind[0] == "swap"}) >= 3 + has_a_guide


def assert_the_list_is_true(game, choice, number):
    """It names a flowchart's boxes as they were at first, and by their cells."""
    lesson, question = game.lesson, game.shown.question
    shown, said = presentation_of(lesson), game.shown.state.said
    _, entries = shown.tabletop.entries(lesson, lamps=True)
    as_at_first = replace(question, draft=first_setup(lesson))
    meant = ENGLISH.say(shown.words.label(lesson.setup, as_at_first, choice))
    if question.name == "guess":
        listed = re.search(rf"{number + 1} (\w+)", ENGLISH.say(PREDICT))[1]
    elif question.name == "part":
        listed = entries[number].name
    else:
        part = [*lesson.task.options].index(said[0]) if lesson.kind == "mend" else 0
        listed = entries[part].options[number].text
    assert re.sub(r" \([A-G]\d\)$", "", ENGLISH.say(listed)) == meant


def assert_a_prediction_is_lit(table, frame, card):
    game = table.game
    question, words = game.shown.question, presentation_of(game.lesson).words
    pixels = {choice: tuple(pixels_of(choice, game.picture)) for choice in question.choices}
    assert all(lit and max(frame[lit[0]]) > 100 for lit in pixels.values())
    assert len(set(pixels.values())) == len(pixels)
    if question.name == "line":
        card = presentation_of(game.lesson).tabletop.changing_card
        labels = [ENGLISH.say(label.text) for label in (*card.questions, *card.choices)]
        assert all(labels[BOTH_STRIPS.index(at)] == f"step {n}" for n, (at,) in pixels.items())
        return
    assert {frame[pixel] for pixel in QUESTION_STRIP} == {palette.YELLOW}
    for choice, (pixel, *_) in pixels.items():
        if presentation_of(game.lesson).tabletop.needs_the_caption:
            assert_the_caption_names(table, choice)
        elif pixel in CHOICE_STRIP:
            label = card.choices[pixel - CHOICE_STRIP.start].text
            assert label == words.label(game.lesson.setup, question, choice)


def assert_the_caption_names(table, choice):
    """No card can name a program's choices. So the caption does, and no two alike."""
    names = [ENGLISH.say(label_of(table.game, it)) for it in choices_of(table.game)]
    name = ENGLISH.say(label_of(table.game, choice))
    assert names.count(name) == 1
    assert choice != table.game.choice or name in ENGLISH.say(caption_of(table).foot)


@every_lesson
def test_each_question_and_choice_has_a_lamp_of_its_own_whose_label_is_true(lesson):
    shown, asked, offered = presentation_of(lesson), set(), set()
    card = shown.tabletop.card(lesson)
    for table in positions(lesson):
        game, question, frame = table.game, table.game.shown.question, at_rest(table)
        if table.phase not in ("playing", "building") or table.laying is not None:
            continue
        if game.lesson is not lesson:  # the level that follows has a card of its own
            continue
        changing = game.picture.changing
        if question.is_prediction:
            assert_a_prediction_is_lit(table, frame, card)
            continue
        lamp = shown.tabletop.card_in_use(lesson, changing=changing).lamps[question.name]
        assert frame[QUESTION_STRIP[lamp]] in (palette.YELLOW, palette.ORANGE)
        asked |= set() if changing else {question.name}
        pixels = {it: pixel for it in choices_of(game) for pixel in pixels_of(it, game.picture)}
        assert len(set(pixels.values())) == len(choices_of(game))
        for choice, pixel in pixels.items():
            assert max(frame[pixel]) > 100  # before any of them is chosen, too
            if shown.tabletop.needs_the_caption:
                assert_the_caption_names(table, choice)
            elif pixel in CHOICE_STRIP and changing:
                assert_the_list_is_true(game, choice, pixel - CHOICE_STRIP.start)
            elif pixel in CHOICE_STRIP:
                label = card.choices[pixel - CHOICE_STRIP.start].text
                assert ENGLISH.say(label) == ENGLISH.say(
                    shown.words.label(lesson.setup, question, choice)
                )
                offered.add(pixel - CHOICE_STRIP.start)
    if shown.tabletop.needs_the_caption:  # its one card has every question, and no choice
        assert asked <= card.lamps.keys() == {*lesson.traced.questions, SWAP} and not card.choices
        return
    for question, _ in lesson.their_answers:  # a card that ended at the slip would tell where it is
        if question.name not in asked:
            asked.add(question.name)
            lamps = {ENGLISH.say(label.text): n for n, label in enumerate(card.choices) if label}
            labels = (shown.words.label(lesson.setup, question, it) for it in question.choices)
            offered |= {lamps[ENGLISH.say(label)] for label in labels}
    named = [name for label in card.asks for name in label.names]
    assert len(named) == len(set(named)) and asked <= set(named)
    # Flowcharts share one card, though some have no test, and Find writes no trace.
    assert set(named) - asked <= ({"branch", "log"} if card is FLOWCHARTS_CARD else set())
    shared = [label.names for label in card.asks if len(label.names) != 1]
    true_of_both = {("tile", "slot"), ("shape", "colour"), ("drive", "mend"), ("step", "look")}
    assert set(shared) <= true_of_both and SWAP in card.lamps
    labelled = {lamp for lamp, label in enumerate(card.choices) if label}
    assert offered == (set() if "branch" in set(named) - asked else labelled)


def test_a_press_that_gets_nowhere_leaves_only_the_seat_or_the_choices_bright():
    def bright():
        return {p for p, colour in enumerate(film.run(0.5)[-1]) if max(colour) > 100}

    film = Film(Trio().play_until(role="recorder"))
    film.trio.press("1 step")
    assert bright() == {SEAT_LAMPS[2]}
    film.run(2)
    film.trio.press("3 step")
    assert {str(ALL_CELLS[p]) for p in bright()} == {"C4", "D3", "D5", "E4"}


@pytest.mark.parametrize(("lesson", "own"), [("ant", palette.DIM), ("ant-shadows", OFF)])
def test_the_ants_square_shows_its_own_colour_and_winks(lesson, own):
    shown = [frame[place(CELLS["D4"])] for frame in Film(Trio(lesson)).run(2.4)]
    assert shown.count(own) > len(shown) / 2 and palette.YELLOW in shown


def test_each_tile_is_chosen_where_it_lies_and_led_to_its_slot():
    frames = []
    for tile, shelf in shelves(lesson_named("garden-16").setup).tray.items():
        trio = Trio("garden-16")
        trio.press(*as_buttons(trio.game, f"1 say {tile}")[:-1])
        assert cells(at_rest(trio.table), palette.PINK) == {str(shelf)}
        trio.press("1 step")
        frames.append(at_rest(trio.table))
        assert cells(frames[-1], palette.WHITE) == {str(shelf), "C6"}
    assert len(frames) == 4
    assert all(differ_by_more_than_a_shade(a, b) for a, b in combinations(frames, 2))


def test_two_red_cars_differ_and_the_goal_of_the_one_that_is_asked_about_is_yellow():
    trio = Trio("garden-21", "think").play_until(question="outcome")
    frame, plates = at_rest(trio.table), shelves(trio.game.lesson.setup).plates
    assert [frame[place(it)] for it in plates] == [palette.DIM, palette.DIM, palette.YELLOW]
    cars = Trio("garden-21").game.position.state.cars
    assert len({at_rest(Trio("garden-21").table)[place(car.cell)] for car in cars}) == 3


def test_the_question_strip_is_white_only_when_the_changing_card_goes_on_or_comes_off():
    def under():
        return at_rest(trio.table)[QUESTION_STRIP[5]]

    trio = Trio("flowchart-mend-two", "think", seats=(1,))
    assert under() == palette.YELLOW
    trio.play_until(question="mend")
    assert under() == palette.WHITE
    trio.say("mend")
    assert under() == palette.DIM
    trio.play_until(question="option").press(right_line(trio.game))  # so that it is predicted again
    trio.say("try")
    loop = paint(trio.table, trio.game.picture).loops[QUESTION_STRIP[5]]
    assert loop == (palette.YELLOW, palette.WHITE)
    trio.say(next(it for it in trio.sees["choices"] if it != trio.game.picking.question.right))
    assert under() == OFF


def test_a_new_tests_arrow_keeps_off_the_starts_cards():
    trio = Trio("flowchart-make-sale", "think")
    trio.say("c5", "greater", "9")
    chart = trio.game.setup
    assert result_cells(chart) == result_cells(first_setup(trio.game.lesson))


def test_no_start_loses_its_card_to_an_arrow():
    trio = Trio("flowchart-make-loop", "think")
    trio.say("c5", "greater", "9", "box", "e5", "plus", "3", "arrow", "e5", "c5")
    chart = trio.game.setup
    assert chart.boxes["e5"].next == "c5" and len(result_cells(chart)) == len(chart.starts)


def test_a_missed_goal_shows_which_cars_missed_and_what_to_press():
    trio = Trio("garden-21")
    trio.say("R", "S")
    frame = at_rest(trio.play_until(question="mend").table)
    plates = [frame[place(plate)] for plate in shelves(trio.game.lesson.setup).plates]
    assert plates == [palette.GREEN, palette.ORANGE, palette.ORANGE]
    card = presentation_of(trio.game.lesson).tabletop.card(trio.game.lesson)
    lamp = frame[QUESTION_STRIP.start : QUESTION_STRIP.stop].index(palette.ORANGE)
    assert ENGLISH.say(card.questions[lamp].text) == "Goal missed: ● to mend"


def test_the_marker_rests_on_stop_with_the_result_and_no_question_and_then_starts_again():
    film = Film(Trio("flowchart").play_until(step=7))
    film.run(2)
    film.trio.say("stop")
    assert film.trio.sees["state"] == {"start": 2, "box": "start", "value": 2, "outputs": [4]}
    stop, start = place(CELLS["G5"]), place(CELLS["A5"])
    for frame in film.run(1.95):
        assert frame[stop][0] > 150 > frame[start][0] and palette.YELLOW not in frame[49:56]
        assert frame[place(CELLS["D1"])] == palette.YELLOW
    frame = film.run(0.5)[-1]
    assert frame[start][0] > 150 and frame[QUESTION_STRIP[0]] == palette.YELLOW
    assert cells(frame, palette.YELLOW) - {"A5"} == {"B1", "B3"}  # n, and this start's card


def test_a_press_during_the_stop_counts():
    film = Film(Trio("flowchart").play_until(step=7))
    assert film.trio.say("stop", "test") == "accepted"
    assert film.run(0.1)[0][place(CELLS["C5"])] == palette.YELLOW


def test_the_closing_bars_are_labelled_and_under_no_chart():
    trio = Trio("flowchart-gentle").finish()
    pieces = presentation_of(trio.game.lesson).tabletop.pieces(trio.game.shown.state)
    labels = {str(piece.cell): piece.face.icon.arguments for piece in pieces}
    starts_and_results = [(4, 3), (5, 4), (6, 5), (3, 4), (2, 3), (1, 4)]
    assert labels == dict(zip([f"{c}7" for c in "ABCDEF"], starts_and_results, strict=True))


def test_a_wrong_answer_stays_marked_until_the_question_is_answered():
    film = Film(Trio().play_until(question="to"))
    film.trio.say("D5", "E4")
    film.trio.press("3 prev", "pause", "pause")
    assert cells(film.run(12 * 2.4 + 0.3)[-1], palette.ORANGE) == {"D5", "E4"}
    film.trio.say("C4")
    assert palette.ORANGE not in film.run(3)[-1]


def test_in_trace_mode_taken_looks_the_same_right_or_wrong_and_never_like_right():
    def lamps_after(mode, choice):
        film = Film(Trio("ant", mode))
        film.trio.say(choice)
        return [frame[49:] for frame in film.run(1)]

    def greens(frames):
        return [c for frame in frames for c in frame if c == palette.GREEN]

    assert lamps_after("trace", "white") == lamps_after("trace", "black")
    assert greens(lamps_after("predict", "white")) and not greens(lamps_after("trace", "white"))


def test_a_review_shows_the_line_of_the_paper_again_and_again():
    film = Film(Trio("flowchart", "trace").play_until(step=10, question="branch"))
    film.trio.say("yes")
    film.trio.play_until(phase="review")
    assert film.trio.sees["mistake"]["step"] == 10
    nine = {str(cell) for cell in glyphs.numeral(9)}
    for _ in range(3):
        shown = [cells(frame, palette.ORANGE) for frame in film.run(ROUND)]
        assert nine in shown and set() in shown


@pytest.mark.parametrize("lesson", ["ant", "flowchart", "race-track", "garden-20", "garden-21"])
def test_the_number_that_pupils_read_is_their_line_of_the_key(lesson):
    trio, numbers = Trio(lesson), {}
    if lesson == "garden-21":  # a second drive is traced from line 1 again
        trio.say("R", "S")
        trio.play_until(question="mend")
    while trio.game.seat:
        question = trio.game.position.question
        if question.right not in (None, "go", "stop"):
            numbers[question.step] = question.number
        trio.press(right_line(trio.game))
    rows = presentation_of(trio.game.lesson).key(trio.game.lesson).rows
    assert list(numbers.values()) == list(range(1, len(rows) + 1))


def test_the_next_level_says_that_the_board_changes():
    trio = Trio("garden-18").finish()
    assert "board changes to: Three laps" in " ".join(trio.looks["caption"])
    trio.press("1 step")
    assert trio.looks["caption"][0] == "New board!" and "Three laps" in trio.looks["caption"]
    pieces = presentation_of(trio.game.lesson).tabletop.pieces(trio.game.shown.state)
    assert cells(at_rest(trio.table), palette.WHITE) == {str(piece.cell) for piece in pieces}
    assert not cells(at_rest(Trio().play_until(phase="swap").table), palette.WHITE)


@pytest.mark.parametrize(
    "name", ["flowchart", "flowchart-doubling", "garden-22", "garden-three-gates"]
)
def test_the_buttons_lead_through_laying_every_piece_and_change_no_game(name):
    trio, lit = Trio(name), set()
    before = trio.sees
    assert trio.press(Button.BACK) == "accepted"
    while trio.table.laying is not None:
        lit |= cells(at_rest(trio.table), palette.WHITE)
        assert trio.looks["caption"][0].startswith("Lay out")
        trio.press(Button.STEP_2)
    pieces = presentation_of(trio.game.lesson).tabletop.pieces(trio.game.shown.state)
    assert lit == {str(piece.cell) for piece in pieces if piece.cell.row < 7}
    assert (trio.sees, trio.table.sitting.events) == (before, [])


def test_the_smallest_table_reaches_the_guide_and_the_practice_with_its_four_buttons():
    trio = Trio("race-track", "step", can_choose=False)
    trio.press("teacher", *["1 step"] * 7, "teacher")
    assert cells(at_rest(trio.table), palette.WHITE)
    trio.press("teacher", *["1 step"] * 3, "teacher")
    assert trio.sees["lesson"] == "practice"


@pytest.mark.parametrize(
    ("choice", "words", "lay", "lift"),
    [
        ("R", "That tile stays on D5.", set(), set()),
        ("S", "Swap tiles D5 and F5.", {"D5", "F5"}, set()),
        ("H", "Move tile B1 to D5.", {"D5", "A1"}, {"B1"}),
    ],
)
def test_mending_says_which_tiles_move_where(choice, words, lay, lift):
    trio = Trio("garden-21")
    trio.say("R", "S")
    trio.play_until(question="mend").say("mend")
    assert cells(at_rest(trio.table), palette.YELLOW) >= {"D5"}
    trio.say(choice)
    assert words in trio.looks["caption"]
    assert cells(at_rest(trio.table), palette.WHITE) == lay | lift
