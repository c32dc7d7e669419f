"""A new game is of a lesson's present text, and a game under way keeps the one that it began on."""

import pytest

from tests.rigs.school import School, sitting_of, tap
from tests.rigs.trio import Trio, tracetable, views
from tracetable.classroom.orders import RESET, Order
from tracetable.classroom.room import open_room
from tracetable.store.library import Library
from tracetable.views.web.teacher.cards import Cards
from tracetable_engine.game import Mode
from tracetable_engine.lesson import read_lesson


def write(data, steps):
    (data / "lessons").mkdir(parents=True, exist_ok=True)
    (data / "lessons" / "mine.toml").write_text(f'activity = "ant"\nsteps = {steps}\n')


NEW_GAMES = {
    "Reset all": lambda room, _: room.history.give(RESET),
    "New class": lambda room, _: room.history.change_class(room.classes.add().id),
    "a new mode": lambda room, _: room.history.give(Order(mode=Mode.STEP)),
    "the teacher's button": lambda _, trio: trio.press("teacher", "teacher"),
}


@pytest.mark.parametrize("touched", [True, False])
@pytest.mark.parametrize("way", NEW_GAMES)
def test_a_game_on_an_older_text_is_marked_until_a_new_one_begins(data, way, touched):
    write(data, 2)
    with open_room(library := Library(data), data) as room:
        station, trio = room.add_table("1", "virtual", lesson=library.find("mine")), Trio()
        trio.table, cards = station.table, Cards(room)
        touched and trio.say("white")
        assert "older version" not in cards.html(station)
        write(data, 5)
        library.reload()
        room.history.give(Order(seats=(1, 3)))
        assert "older version" in cards.html(station) and trio.game.lesson.setup.steps == 2
        NEW_GAMES[way](room, trio)
        assert "older version" not in cards.html(station) and trio.game.lesson.setup.steps == 5


def test_reset_all_gives_another_pi_the_edited_lesson(tmp_path):
    with School(tmp_path) as school:
        school.add_tables(1)
        write(school.hub.data, 2)
        school.order(do="set", lesson="mine", mode="predict")
        tap(school.tables[0], "say white")
        school.until_caught_up()
        write(school.hub.data, 5)
        school.order(do="set", seats="2")
        school.shows("table-1", "older version")
        assert school.order(do="reset") == "Table 1 reset."
        assert sitting_of(school.tables[0]).game.lesson.setup.steps == 5


def test_a_file_that_shares_a_built_in_name_is_reset_to_itself(tmp_path):
    (file := tmp_path / "ant.toml").write_text('activity = "ant"\nstart = "B2"\n')
    last = views(tracetable("play", file, "--json", script="1 say white\nreset"))[-1]
    assert last["state"]["cell"] == "B2"


def test_a_game_of_a_built_in_lesson_goes_on_after_its_wording_is_edited(data):
    library, trio = Library(data), Trio()
    ant = library.find("ant")
    as_it_was = read_lesson(ant.text.replace(ant.title, "An earlier title"), "ant")
    with open_room(library, data) as room:
        trio.table = room.add_table("1", "virtual", lesson=as_it_was).table
        assert trio.game.lesson.title == "An earlier title"
        trio.say("white")
    with open_room(library, data) as room:
        table = room.add_table("1", "virtual", lesson=ant).table
        assert table.sitting.answered and not table.is_on_older_text
    assert views(tracetable("play", "ant", "--json", "--data", data))[0]["question"] == "turn"
