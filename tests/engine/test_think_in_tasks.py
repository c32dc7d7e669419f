"""Think mode in Find, Mend and Make."""

import pytest

from tests.engine.test_think import FIND, MEND, OPEN_MAKE, predict, thinking, trace
from tests.rigs.trio import Trio


def test_mend_runs_what_works_and_asks_of_the_run_that_fails():
    trio = thinking(MEND)
    assert (trio.sees["state"]["outputs"], trio.sees["question"]) == ([3, 4], "outcome")
    predict(trio)
    trio.say("mend", "test", "n < 5", "try")
    assert (trio.sees["state"]["start"], trio.sees["question"]) == (4, "outcome")
    predict(trio)
    assert (trio.sees["phase"], trio.sees["state"]["outputs"]) == ("done", [3, 4, 6, 6])


def test_a_change_that_breaks_an_earlier_run_has_that_one_predicted():
    trio = thinking(MEND)
    predict(trio)
    trio.say("mend", "test", "n < 2", "try")
    assert (trio.sees["state"]["start"], trio.game.position.question.right) == (2, "2")


def test_never_stopping_is_on_offer_whether_or_not_it_is_right():
    looping = MEND.replace('next = "stop"', 'next = "test"').replace("3, 4, 6, 6", "5, 6, 6, 6")
    question = thinking(looping).game.position.question
    assert "never" in question.choices and question.right == "4"
    assert thinking(looping.replace("n + 2", "n + 0")).game.position.question.right == "never"


@pytest.mark.parametrize("mode", ["think", "predict"])
def test_a_mended_program_can_be_mended_another_way(mode):
    trio = Trio(MEND, mode).finish()
    assert trio.press("pass") == "accepted"
    trio.say("test", "n < 6", "try")
    assert str(trio.finish().game.setup.boxes["test"].says) == "n < 6"


def test_building_starts_with_another_seat_in_each_lesson():
    trio, firsts = thinking("garden-16"), []
    for _ in range(3):
        firsts.append(trio.play_until(question="tile").sees["seat"])
        trio.finish().press("1 step")
    assert firsts == [1, 2, 3]


def test_black_squares_that_the_ant_never_meets_win_nothing():
    trio = thinking(OPEN_MAKE)
    trio.say("square", "A", "A1", "square", "G", "G7", "try")
    predict(trio)
    assert trio.sees["question"] == "mend"
    assert "It turned on 0 of your black squares. Goal: 2." in " ".join(trio.looks["caption"])


def test_find_shows_their_whole_trace_and_asks_each_seat_for_the_first_wrong_line():
    trio = thinking(FIND)
    assert (trio.sees["question"], trio.sees["choices"]) == ("line", list("123456"))
    assert trio.looks["their_trace"][1] == ["2", "C4", "white", "left", "west", "black", "B4"]
    trio.press("1 next", "1 next")
    assert trio.sees["state"]["cell"] == "B4"
    trio.say("2", "2", "2")
    assert (trio.sees["question"], trio.sees["step"], trio.sees["found"]) == ("heading", 2, None)
    assert [trio.say("west"), trio.say("south")] == ["wrong", "accepted"]
    assert (trio.sees["found"], trio.looks["caption"][0]) == (True, "You caught it!")


def test_if_any_seat_picks_another_line_they_trace_until_they_meet_it():
    trio = thinking(FIND)
    trio.say("2", "3", "2")
    assert trio.press("1 step") == "ignored"  # nothing comes ready chosen
    assert [question.step for question in trace(trio)] == [1] * 5 + [2] * 3
    assert (trio.sees["found"], trio.looks["caption"][0]) == (False, "The trace showed you.")
    assert not trio.game.picture.cheer


@pytest.mark.parametrize("mode", ["predict", "trace", "step"])
def test_agreeing_until_the_table_objects_is_not_finding_it(mode):
    trio = Trio(FIND, mode)
    while trio.sees["phase"] != "review" and trio.press(f"{trio.game.seat} step") == "accepted":
        if trio.sees["phase"] == "done":
            break
    assert trio.finish().sees["found"] is False
    assert trio.looks["caption"][0] == "The table showed you."
    assert Trio(FIND, mode).finish().sees["found"] is (mode != "step")


def test_a_changed_walk_is_predicted_only_where_it_is_new():
    trio = Trio("ant-mend-square", "think", seats=(1,)).play_until(question="part")
    trio.say("C4", "black", "try")
    assert trio.game.picking.question.number == 4


def test_a_car_that_never_stops_is_asked_where_it_ends_and_not_for_its_count():
    asked = Trio("garden-mend-outside", "think").game.picking.question
    assert (asked.about["asking"], asked.right) == ("cell", "never")


def test_their_trace_ends_on_a_line_like_the_others():
    last, answer = Trio("flowchart-find-test").game.lesson.their_answers[-1]
    assert (last.number, last.name) == (11, "branch") and answer == "yes"


def test_a_run_that_ever_failed_is_predicted_again_once_the_program_works():
    trio = Trio("flowchart-mend-two", "think", seats=(1,)).play_until(question="part")
    trio.say("add-next", "stop", "try")
    trio.play_until(question="part").say("test", "n < 5", "try")
    starts = []
    while picking := trio.game.picking:
        starts.append(picking.question.about["start"])
        trio.say(picking.question.right)
    assert (starts, trio.game.phase) == (["2", "4"], "done")
