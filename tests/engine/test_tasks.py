"""Find, Mend and Make, for every activity."""

import json
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.trio import ROOT, Trio, lesson_named, mashing
from tracetable.views.web.pupils.table_page import parts_of
from tracetable_engine.demonstration import right_answers
from tracetable_engine.game import Mode, apply
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.writing import lesson_data, write_toml

TEXTS = {it.stem: it.read_text("utf-8") for it in sorted(ROOT.glob("tests/engine/tasks/*.toml"))}
every_sample = pytest.mark.parametrize("name", TEXTS)


def trio_on(name, mode="predict"):
    return Trio(TEXTS[name], mode)


def said(trio):
    return " ".join(trio.looks["caption"] + trio.looks["caption_next"])


@every_sample
@pytest.mark.parametrize("mode", Mode)
def test_it_plays_to_its_end_and_every_seat_has_a_real_choice(name, mode):
    trio = trio_on(name, mode).finish()
    chose = {it.seat for it in trio.table.sitting.events if it.is_answer and it.choice != "go"}
    assert chose == {1, 2, 3}
    found = "The table showed you." if mode == "step" else "You caught it!"
    assert trio.looks["caption"][0] == (found if name.endswith("find") else "You did it!")
    assert trio.game.lesson.kind == name.split("-")[1]


@every_sample
def test_it_is_written_as_it_was_read(name):
    lesson = lesson_named(TEXTS[name])
    assert read_lesson(write_toml(lesson_data(lesson)), "again") == lesson


@settings(max_examples=60)
@given(st.sampled_from(list(TEXTS)), st.sampled_from(Mode), mashing("change", "back", most=160))
def test_any_presses_leave_a_game_that_can_be_shown_and_that_its_events_rebuild(name, mode, moves):
    trio = trio_on(name, mode)
    for move in moves:
        trio.mash(move)
        assert trio.sees["choices"] or trio.sees["phase"] not in ("playing", "building")
    sitting = trio.table.sitting
    assert json.dumps(trio.looks)
    assert parts_of(trio.table)["question"]
    assert reduce(apply, sitting.events, sitting.opening).position == trio.game.position


# Find


def agree(trio):
    return trio.press(f"{trio.game.seat} step")


def test_step_agrees_with_the_other_team_until_their_slip():
    trio = trio_on("ant-find")
    while agree(trio) == "accepted":
        assert trio.sees["phase"] != "done"
    assert (trio.sees["step"], trio.sees["question"]) == (4, "heading")
    assert trio.sees["state"]["their_answer"] == "west"
    assert trio.table.sitting.events[-1].slip == "left-is-west"
    seat = trio.game.seat
    trio.press(f"{seat} next", f"{seat} step")  # on from theirs, west, to north
    assert "Step 4: they said west, but it is north." in said(trio)


@pytest.mark.parametrize("name", [it for it in TEXTS if it.endswith("find")])
def test_their_run_has_one_slip_and_it_is_the_lessons(name):
    lesson = lesson_named(TEXTS[name])
    [wrong] = [asked for asked, theirs in lesson.their_answers if theirs != asked.right]
    slip = lesson.key()["slip"]
    assert (wrong.number, wrong.name, wrong.claim) == (slip["step"], slip["question"], slip["said"])


def test_in_trace_mode_a_slip_that_got_past_is_gone_back_to():
    trio = trio_on("ant-find", "trace")
    while trio.sees["phase"] != "review":
        assert agree(trio) == "accepted"
    assert trio.sees["mistake"] == {"step": 4, "question": "heading"}


def test_a_false_alarm_is_not_the_end():
    assert trio_on("ant-find").say("black") == "wrong"
    trio = trio_on("ant-find", "trace")
    trio.say("black")
    assert trio.sees["mistake"] == {"step": 1, "question": "colour"}


def test_nobody_is_asked_to_write_the_other_teams_trace():
    asked = [it.name for _, it, _ in right_answers(lesson_named(TEXTS["flowchart-find"]))]
    assert set(asked) == {"box", "branch", "value"}


# Mend


def test_a_flowchart_that_would_never_end_stops_when_it_repeats():
    trio = trio_on("flowchart-mend").play_until(question="mend")
    boxes = [it.choice for it in trio.table.sitting.events if it.question == "box"]
    assert boxes == ["test", "subtract", "stop", "test", "add", "test"]
    assert "It would never stop." in said(trio)


def test_a_car_that_counts_laps_for_ever_stops_once_no_gate_can_tell():
    text = (
        TEXTS["garden-mend"].replace("X - <", "X L <").replace("laps = 2, to", 'colour = "red", to')
    )
    trio = Trio(text).play_until(question="mend")
    assert trio.sees["state"]["cars"][0]["laps"] == 1
    assert "It would never stop." in said(trio)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        (["add", "n + 3"], "Start 2 gave 4. Goal: 3."),
        (["add", "n × 4"], "n would fall off the number line."),
        (["add-next", "stop"], "Start 2 gave 2. Goal: 3."),
    ],
)
def test_a_wrong_change_is_traced_and_can_be_mended_in_turn(changes, told):
    trio = trio_on("flowchart-mend").play_until(question="mend")
    places = trio.game.setup.places
    trio.say("mend", *changes, "try", "yes")
    assert trio.game.setup.places == places
    assert told in said(trio.play_until(question="mend"))
    assert trio.finish().sees["state"]["outputs"] == [4, 3]


def test_a_changed_turning_rule_is_the_one_that_is_traced_and_shown():
    trio = trio_on("ant-mend")
    trio.press("change on-white")
    trio.say("right", "try", "no", "white")
    assert trio.say("left") == "wrong"
    assert "White: turn right." in parts_of(trio.table)["help"]


def test_the_roles_only_ever_move_forwards():
    lesson = lesson_named(
        TEXTS["ant-mend"]
        .replace("steps = 3", "steps = 7")
        .replace('cell = "D5", heading = "west"', 'cell = "D3"')
    )
    rotations = [question.rotation for _, question, _ in right_answers(lesson)]
    assert rotations == sorted(rotations)
    assert rotations[-1] == 4


def test_the_count_of_solutions_agrees_with_playing_each():
    trials, works = lesson_named(TEXTS["garden-mend"]).trials(), []
    for first in "-LR":
        for second in "SR|":
            trio = trio_on("garden-mend")
            trio.press("change D4")
            trio.say(first, "E5", second, "try", "yes")
            while trio.sees["phase"] == "playing":
                trio.say(trio.game.position.question.right)
            works.append(trio.sees["phase"] == "done")
    assert (len(works), sum(works)) == trials[:2] == (9, 1)


def test_a_puzzle_with_slots_is_a_mend_lesson_and_may_say_so():
    puzzle = lesson_named("garden-18")
    assert puzzle.kind == "mend"
    assert lesson_named(f'task = "mend"\n{puzzle.text}') == puzzle


# Make


@pytest.mark.parametrize("name", [it for it in TEXTS if it.endswith("make")])
def test_the_trio_starts_from_a_blank_and_cannot_try_that(name):
    trio = trio_on(name)
    lesson = trio.game.lesson
    assert trio.sees["state"]["program"] != lesson.traced.write(lesson.setup)
    assert "try" not in trio.sees["choices"]


def test_a_flowchart_of_the_trios_own_will_do_if_it_meets_the_goal():
    trio = trio_on("flowchart-make")
    trio.say("box", "c5", "equal", "1", "box", "e5", "minus", "1", "box", "c7", "plus", "3")
    trio.say("yes-arrow", "c5", "c7", "try", "yes")
    while trio.sees["phase"] == "playing":
        trio.say(trio.game.position.question.right)
    assert (trio.sees["phase"], trio.sees["state"]["outputs"]) == ("done", [4, 5])


def test_arrows_go_past_a_box_that_is_taken_away():
    trio = trio_on("flowchart-make")
    trio.say("box", "e5", "plus", "1", "box", "c5", "plus", "2")
    assert trio.game.setup.boxes["c5"].next == "e5"
    trio.say("remove", "c5")
    assert (trio.game.setup.first, list(trio.game.setup.boxes)) == ("e5", ["e5"])


def test_a_track_is_laid_to_each_open_end_and_each_tile_is_used_once():
    trio = trio_on("garden-make")
    trio.say("east", "X")
    assert "X" not in trio.sees["choices"]
    trio.say("F")
    assert trio.sees["choices"] == ["tile", "try"]  # the gate's other way leads back to the road


def test_an_ant_that_walks_off_the_board_has_not_been_proved():
    trio = trio_on("ant-make")
    trio.say("start", "A", "A1", "square", "G", "G7", "square", "G", "G6", "try", "yes")
    trio.say("white", "left", "west")
    assert "reached the edge too soon" in said(trio)


@pytest.mark.parametrize("name", [it for it in TEXTS if it.endswith("make")])
def test_what_was_made_is_a_lesson_to_trace(name):
    game = trio_on(name).finish().game
    traced = game.lesson.traced
    made = lesson_named(
        write_toml({"activity": traced.name, **traced.write(traced.workshop.plain(game.setup))})
    )
    assert (made.kind, traced.key(made.setup)) == ("trace", traced.key(game.setup))


# Written by a teacher


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("ant-find", '"find"', '"fnd"', 'line 3: "task" cannot be "fnd". Did you mean "find"'),
        ("ant-find", "left-is-west", "or-equal", "no room for the slip .* left-is-west"),
        (
            "ant-find",
            "slip_step = 4",
            "slip_step = 1",
            "line 5: .* cannot be made at step 1. Use 2",
        ),
        ("ant-find", '"ant"', '"practice"', "can only be traced"),
        ("ant-mend", '"D5", heading = "west"', '"D3"', "line 5: it meets its goal as it is"),
        ("ant-mend", "on-white", "on-wite", 'no part of this program. Did you mean "on-white"'),
        ("ant-mend", '"E4"', '"H9"', 'line 8: "start" cannot be "H9". Use a cell'),
        ("flowchart-mend", '"n + 3"', '"n < 3"', '"add" cannot be "n < 3". Use a sum'),
        ("flowchart-mend", "[4, 3]", "[4]", "1 results for 2 starts"),
        ("flowchart-mend", "[5, 2]", "[5, 12]", "12 is not on the number line"),
        ("flowchart-mend", "[changes]", "[other]", r"it needs \[changes\]"),
        ("flowchart-make", "[4, 5]", "[4, 4]", "your example .* does not end as it should"),
        ("flowchart-make", "n < 4", "n <= 3", "could not make your example. Each of their boxes"),
        ("garden-make", ". | . . S", ". | . . ?", r"a slot \(\?\) is for a puzzle"),
    ],
)
def test_a_fault_is_named_with_its_mend(name, old, new, fault):
    with pytest.raises(Refused, match=fault):
        lesson_named(TEXTS[name].replace(old, new))


def test_a_mend_lesson_with_no_solution_is_known_for_one():
    lesson = lesson_named(TEXTS["flowchart-mend"].replace("[4, 3]", "[7, 7]"))
    assert lesson.trials().solutions == 0
    with pytest.raises(Refused, match="none of its"):
        lesson.key()


def test_a_demonstration_frees_a_tile_that_lies_where_its_example_has_a_road():
    trio = Trio("garden-make-race")
    trio.say("north", "S", "M")
    assert trio.finish().game.setup.goal_is_met(trio.game.position.state.run.cars)
