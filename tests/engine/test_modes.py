import pytest

from tests.rigs.trio import Trio, right_line


def test_a_choice_starts_empty_and_wraps():
    trio = Trio()
    assert trio.press("1 step") == "ignored"
    chosen = [trio.press(f"1 {way}") and trio.sees["choice"] for way in ("prev", "next", "prev")]
    assert chosen == ["white", "black", "white"]


def test_predict_does_not_take_a_wrong_answer():
    trio = Trio()
    before = trio.sees
    assert trio.press("1 next", "1 step") == "wrong"
    assert trio.sees == before | {"lamps": trio.sees["lamps"]}  # which now mark that answer


@pytest.mark.parametrize("line", ["2 step", "3 next", "2 say white", "1 say purple", "back"])
def test_presses_that_change_nothing(line):
    trio = Trio()
    before = trio.sees
    assert trio.press(line) == "ignored"
    assert trio.sees == before


def test_step_mode_does_a_roles_whole_part_and_back_undoes_it_whole():
    trio = Trio(mode="step")
    trio.press("1 step")
    before = trio.sees
    trio.press("2 step")
    assert trio.sees["state"] == {"cell": "D4", "heading": "west", "black": ["D4"]}
    trio.press("back")
    assert trio.sees == before


def test_step_mode_cannot_be_given_a_wrong_answer():
    trio = Trio(mode="step")
    assert trio.press("1 say black", "2 step") == "accepted"
    assert trio.sees["state"]["heading"] == "west"


def test_roles_move_on_after_steps_3_and_6_and_back_stops_there():
    trio = Trio().play_until(phase="swap")
    assert (trio.sees["step"], trio.press("back")) == (4, "ignored")
    trio.press("1 step", "2 step", "3 step")
    assert (trio.sees["seat"], trio.sees["role"], trio.press("back")) == (2, "reader", "ignored")
    assert trio.play_until(phase="swap").sees["step"] == 7
    assert trio.play_until(phase="playing").sees["seat"] == 3


def test_a_flowchart_swaps_after_every_two_starts():
    assert Trio("flowchart").play_until(phase="swap").sees["state"]["outputs"] == [4, 3]


@pytest.mark.parametrize(("seats", "dealt"), [((1, 3), [1, 3, 1]), ((2,), [2, 2, 2])])
def test_roles_are_dealt_over_the_seats_in_use(seats, dealt):
    trio = Trio(seats=seats)
    roles = ("reader", "updater", "recorder")
    assert [trio.play_until(role=role).sees["seat"] for role in roles] == dealt


def test_pass_gives_away_one_question_only():
    trio = Trio(seats=(1, 3))
    assert trio.press("pass", "3 say white") == "accepted"
    assert trio.sees["seat"] == 1


def test_a_pause_holds_everything_but_itself():
    trio = Trio()
    trio.press("1 say white", "pause")
    assert [trio.press(line) for line in ("1 say left", "back", "pass")] == ["ignored"] * 3
    assert trio.press("pause", "1 say left") == "accepted"


def test_trace_follows_a_slip_to_the_checkpoint_and_then_goes_back():
    trio = Trio(mode="trace").play_until(step=5, question="turn")
    at_the_slip = trio.sees
    assert trio.say("left") == "accepted"
    assert trio.game.position.question.right == "west"  # judged on the trio's own turn
    answers = 0
    while trio.sees["phase"] == "playing":
        answers += trio.press(right_line(trio.game)) == "accepted"
    assert (trio.sees["phase"], answers) == ("review", 8)
    assert trio.sees["mistake"] == {"step": 5, "question": "turn"}
    assert trio.press("1 step") == "ignored"
    trio.press("2 step")
    assert trio.sees == at_the_slip


def test_review_comes_fifteen_answers_after_a_slip_at_the_latest():
    trio = Trio("race-track", "trace").play_until(question="way")
    trio.say("west", "go", "1")  # the second lap is not counted
    for _ in range(15):
        assert trio.sees["phase"] == "playing"
        trio.press(right_line(trio.game))
    assert trio.sees["mistake"]["question"] == "laps"


def test_review_comes_when_the_run_cannot_go_on():
    trio = Trio("flowchart", "trace")
    trio.say("subtract")  # 1 - 1 is off the number line
    assert trio.sees["mistake"] == {"step": 1, "question": "box"}
