from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.trio import LIBRARY, Trio, mashing
from tracetable_engine.game import Mode, apply

LESSONS = st.sampled_from(
    [lesson.id for lesson in LIBRARY.all() if lesson.id not in ("ant-edge", "practice")]
    + ["garden-three-gates", "garden-no-counter", "flowchart-doubling", "ant-in-a-corner"]
)
SEATS = st.sampled_from([(1, 2, 3), (1, 3), (2,)])


@pytest.mark.parametrize("mode", Mode)
@given(LESSONS | st.just("practice"), SEATS, mashing("teacher", "reset", "restore"))
def test_no_order_of_presses_stops_a_game_from_finishing(mode, lesson, seats, moves):
    trio = Trio(lesson, mode, seats)
    for move in moves:
        before = trio.sees
        if trio.mash(move) == "ignored":
            assert trio.sees == before
    trio.finish()
    if "tray" in trio.sees["state"]:
        assert trio.game.lesson.setup.goal_is_met(trio.game.position.state.cars)
    elif trio.game.lesson.kind not in ("make", "mend"):  # which end on what the trio made
        assert trio.sees["state"] == Trio(trio.game.lesson.text).finish().sees["state"]


@pytest.mark.parametrize("mode", Mode)
@settings(max_examples=50)
@given(LESSONS, SEATS, mashing())
def test_back_undoes_exactly(mode, lesson, seats, moves):
    trio, changes = Trio(lesson, mode, seats), []
    trio.table.watch(changes.append)
    for move in moves:
        before, marked = trio.sees, trio.game.choice or trio.table.sitting.misses
        changes.clear()
        trio.mash(move)
        kinds = {event.kind for change in changes for event in change.events}
        if kinds == {"answer"} and trio.sees["phase"] == "review":
            slip = trio.sees["mistake"]
            assert trio.press("back") == "accepted"  # in a review, it goes back to the slip
            assert {name: trio.sees[name] for name in slip} == slip
        elif kinds == {"answer"} and trio.game.position.revealed:
            assert trio.press("back") == "ignored"
        elif kinds == {"answer"} and trio.sees["phase"] != "swap":
            given = changes[0].events[0].choice
            assert trio.press("back") == "accepted"
            unmarked = {"choice": None, "grid": trio.sees["grid"], "lamps": trio.sees["lamps"]}
            if trio.game.picking and trio.game.picking.boards:  # a chosen line shows its board
                unmarked["state"] = trio.sees["state"]
            assert trio.sees == before | (unmarked if marked else {})
            trio.say(given)


@given(LESSONS, st.lists(st.integers(0, 40), min_size=40, max_size=150))
def test_review_names_the_first_slip(lesson, picks):
    trio, slip, since = Trio(lesson, "trace"), None, 0
    for pick in picks:
        seen, question = trio.sees, trio.game.position.question
        if seen["phase"] == "review":
            assert (seen["mistake"], seen["seat"]) == slip
            slip, since = None, 0
        elif seen["phase"] in ("swap", "done"):
            assert slip is None
        elif question.right:
            choice = question.choices[pick] if pick < len(question.choices) else question.right
            since += slip is not None
            if choice != question.right and not slip:
                slip = {"step": seen["step"], "question": seen["question"]}, seen["seat"]
            assert since <= 15
            trio.say(choice)
            continue
        trio.mash(pick)


@given(LESSONS, st.sampled_from(Mode), mashing())
def test_a_games_events_rebuild_it(lesson, mode, moves):
    trio, changes = Trio(lesson, mode), []
    sitting, opening = trio.table.sitting, trio.game
    trio.table.watch(lambda c: trio.table.sitting is sitting and changes.append(c))
    for move in moves:
        trio.mash(move)
    events = [event for change in changes for event in change.events]
    assert reduce(apply, events, opening) == sitting.game
