import pytest
from hypothesis import given

from tests.rigs.trio import Trio, mashing, tracetable
from tracetable.store.library import Library


@pytest.fixture(params=[True, False], ids=["standard", "smallest"])
def trio(request):
    return Trio(mode="step", can_choose=request.param).play_until(step=3)


def test_two_presses_reset_and_the_menu_restores(trio):
    worked = trio.sees
    trio.press("teacher", "teacher")
    assert trio.sees["state"]["black"] == []
    trio.press("teacher", "1 step", "teacher")
    assert trio.sees == worked


def test_a_double_reset_loses_nothing(trio):
    worked = trio.sees
    assert trio.press("reset", "reset") == "ignored"
    trio.press("pause", "reset", "restore")
    assert trio.sees == worked


def test_the_menu_sets_lesson_and_seats_with_step_buttons_alone(trio):
    trio.press("teacher", "1 step", "1 step", "3 step", "teacher")
    trio.press("teacher", *["1 step"] * 4, "3 step", "3 step", "teacher")
    assert (trio.sees["lesson"], trio.sees["seats"]) == ("ant-short", [1, 3])


def test_the_menu_offers_only_modes_that_the_table_can_play(trio):
    trio.press("teacher", *["1 step"] * 3, "3 step", "teacher")
    assert trio.sees["mode"] == ("predict" if trio.table.can_choose else "step")


def test_leaving_the_menu_changes_nothing(trio):
    worked = trio.sees
    trio.press("teacher", *["1 step"] * 5, "teacher")
    assert trio.sees == worked


@given(mashing())
def test_no_pupils_button_confirms(moves):
    trio = Trio().play_until(step=3)
    worked = trio.game
    trio.press("teacher")
    for move in moves:
        if trio.table.menu:
            trio.mash(move)
    assert trio.game == worked


def test_the_smallest_table_does_not_restore_a_game_that_it_cannot_play():
    trio = Trio(mode="step", can_choose=False)
    trio.table.previous = Trio().play_until(step=2).table.sitting
    assert (trio.press("restore"), trio.sees["mode"]) == ("ignored", "step")


def test_a_lesson_from_the_hub_joins_the_menu_and_stays_in_its_folder(data):
    trio, text = Trio(), 'activity = "ant"\ntitle = "Sent"\nsteps = 1\n'
    trio.table.library = library = Library(data)
    library.keep_from_hub("sent", text)
    with pytest.raises(ValueError, match="path"):
        library.keep_from_hub("../profile", text)
    assert list(data.rglob("*.toml")) == [data / "from-hub" / "sent.toml"]
    trio.press("teacher")
    assert trio.table.menu.lessons[-1].title == "Sent"


def test_the_menu_never_waits_for_a_puzzle_to_be_solved(data, monkeypatch):
    tracetable("new", "puzzle", data / "lessons" / "mine.toml")
    trio = Trio()
    trio.table.library = library = Library(data)
    with monkeypatch.context() as patch:
        patch.setattr("tracetable_engine.garden.solver.solutions", pytest.fail)
        trio.press("teacher", "back")
    assert library.get("mine.toml")
    trio.press("teacher")
    assert trio.table.menu.lessons[-1].id == "mine"
