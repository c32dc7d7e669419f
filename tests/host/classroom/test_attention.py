"""Stuck and guessing, as the console is told them."""

import pytest

from tests.rigs import habits
from tests.rigs.classroom import Classroom
from tests.rigs.habits import (
    PUZZLES,
    TRACED,
    called_guessing,
    guess_to_the_end,
    miss_the_goal,
    say_west_until_the_review,
)
from tests.rigs.trio import Trio
from tracetable.classroom import attention
from tracetable.classroom.attention import Labels, is_guessing

CHECKED = pytest.mark.parametrize("mode", ["predict", "trace"])


def labels(trio):
    return Labels().of(trio.table.sitting)


@pytest.mark.parametrize(
    ("answers", "wanted"),
    [
        ("black black black", ["stuck"]),
        ("black black black white", []),
        ("black black white right right", []),
        ("black white right left east", []),
    ],
)
def test_stuck_is_three_misses_on_a_question_that_still_stands(answers, wanted):
    trio = Trio()
    trio.say(*answers.split())
    assert labels(trio) == wanted


def test_a_slip_that_repeats_in_trace_mode_is_stuck_until_it_is_put_right():
    trio, seen = Trio(mode="trace"), []
    for _ in range(4):
        say_west_until_the_review(trio)
        seen.append(labels(trio))
        trio.press(f"{trio.game.seat} step")
    assert seen == [[], [], ["stuck"], ["stuck"]]
    trio.say("south")
    assert labels(trio) == []


def test_a_slip_that_is_taken_back_and_made_again_is_stuck():
    trio = Trio(mode="trace")
    for _ in range(3):
        trio.say("black", "right")
        trio.press("back", "back")
    assert labels(trio) == ["stuck"]


def test_after_a_missed_goal_misses_while_driving_still_count():
    trio = Trio("garden-18")
    miss_the_goal(trio)
    trio.say("mend")
    right = trio.play_until(question="gate").game.position.question.right
    trio.say(*["fail" if right == "pass" else "pass"] * 3)
    assert labels(trio) == ["stuck"]
    trio.say(right)
    assert labels(trio) == []


def test_the_third_missed_goal_is_stuck_at_once_and_until_the_goal_is_met():
    trio, seen = Trio("garden-18"), []
    for _ in range(3):
        miss_the_goal(trio)
        seen.append(labels(trio))
        trio.say("mend")
        trio.press("back")
        trio.say("mend")
    assert (seen, labels(trio)) == ([[], [], ["stuck"]], ["stuck"])
    assert labels(trio.finish()) == []


@CHECKED
@pytest.mark.parametrize("lesson", TRACED)
def test_trying_each_choice_in_turn_is_guessing(lesson, mode):
    guess_to_the_end(trio := Trio(lesson, mode))
    assert "guessing" in labels(trio)


@CHECKED
def test_nine_in_ten_trios_that_answer_at_random_are_called_guessing(mode):
    trios = [(Trio(lesson, mode), seed) for lesson in TRACED for seed in range(5)]
    for trio, seed in trios:
        list(habits.play(trio, habits.at_random, seed))
    assert sum(is_guessing(trio.table.sitting.events) for trio, _ in trios) >= 0.9 * len(trios)


@CHECKED
@pytest.mark.parametrize("lesson", ["ant-shadows", "flowchart", "race-track", PUZZLES[0]])
def test_no_wrong_rule_and_no_careful_trio_is_ever_called_guessing(lesson, mode, monkeypatch):
    monkeypatch.setattr(habits, "MOST_PRESSES", 90)
    for seed, habit in enumerate([*habits.wrong_rules(lesson), *[habits.careful(0.1)] * 5]):
        assert not any(called_guessing(lesson, mode, habit, seed))


def test_step_mode_is_never_guessing():
    assert not any(called_guessing("ant", "step", habits.at_random, 0))


def test_guessing_is_seen_after_a_careful_start_and_ends_with_care():
    trio = Trio("ant-edge").play_until(step=20)
    for _ in zip(range(40), habits.play(trio, habits.in_turn), strict=False):
        pass
    assert "guessing" in labels(trio)
    assert labels(trio.play_until(step=trio.sees["step"] + 6)) == []


def test_undo_a_change_of_class_and_a_restart_keep_the_labels(data):
    def flags():
        return [station.flags for station in school.room.in_order()]

    school, wanted = Classroom(data), [["stuck"], ["guessing"], []]
    school.change_to("Oak")
    school.trios[0].say("black", "black", "black")
    guess_to_the_end(school.trios[1])
    assert (flags(), school.trios[1].sees["phase"]) == (wanted, "done")
    reset = school.reset()
    assert flags() == [[], [], []]
    school.undo(reset)
    assert flags() == wanted
    school.change_to("Ash")
    assert flags() == [[], [], []]
    school.start()
    school.change_to("Oak")
    assert flags() == wanted
    school.stop()


def test_labels_are_worked_out_once_for_each_move(monkeypatch):
    asked, trio, cached = [], Trio(), Labels()
    monkeypatch.setattr(attention, "is_guessing", asked.append)
    for line in ["1 next", "1 next", "1 step", "1 next"]:
        trio.press(line)
        cached.of(trio.table.sitting)
    assert len(asked) == 2
