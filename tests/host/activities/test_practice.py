import pytest

from tests.rigs.film import Film
from tests.rigs.trio import Trio, as_buttons, right_line, tracetable, views
from tracetable.device.lights import palette
from tracetable.store.library import Library


@pytest.mark.parametrize("mode", ["predict", "trace"])
def test_each_seat_uses_every_button_and_the_trio_meets_every_signal(mode):
    film, used, presses = Film(Trio("practice", mode)), {1: set(), 2: set(), 3: set()}, 0
    while seat := film.trio.game.seat:
        for button in as_buttons(film.trio.game, right_line(film.trio.game)):
            assert film.trio.press(button) == "accepted"
            used[seat].add(button.split()[-1])
            presses += 1
            film.run(1)
    assert all(
        buttons == {"step", "prev", "next", "back", "pass", "pause"} for buttons in used.values()
    )
    met = {colour for _, frame in film.frames for colour in frame}
    assert set(palette.SIGNALS) <= met
    assert 90 <= 3.5 * presses <= 150  # seconds, at an easy pace


def test_an_orange_choice_is_met_by_really_choosing_the_other():
    trio = Trio("practice").play_until(question="look", phase="playing")
    assert trio.sees["lamps"]["choice"][:2] == [*map(palette.css, [palette.ORANGE, palette.BLUE])]
    assert trio.press(f"{trio.game.seat} step") == "ignored"
    assert (trio.say("star"), trio.say("heart")) == ("wrong", "accepted")


def test_step_does_not_stand_in_for_another_button_but_a_table_that_lacks_it_can_go_on():
    trio = Trio("practice").play_until(question="pause")
    assert trio.press("1 step") == "ignored" and "Not that button." in trio.looks["caption"]
    trio.press("1 next", "1 step")
    assert trio.sees["question"] == "pass"


def test_the_smallest_table_plays_it_with_step_alone():
    trio = Trio("practice", "step", can_choose=False)
    while trio.game.seat:
        assert trio.press(f"{trio.game.seat} step") == "accepted"


def test_the_menu_has_it_under_more_lessons_as_it_is_in_no_week():
    trio = Trio()
    trio.press("teacher", *["1 step"] * 3)
    assert trio.sees["menu"] == "more lessons"
    trio.press("teacher")
    assert trio.sees["lesson"] == "practice"


def test_a_teachers_lesson_of_the_same_name_wins(data):
    tracetable("new", "ant", data / "lessons" / "practice.toml")
    done = tracetable("lessons", "--json")
    (listed,) = views(done)
    assert [lesson["title"] for lesson in listed if lesson["id"] == "practice"] == ["My ant walk"]
    library = Library(data)
    assert (done.stderr, library.all()[-1].title) == ("", "My ant walk")
