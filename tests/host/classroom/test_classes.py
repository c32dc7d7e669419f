"""A teacher with two classes, and orders that she takes back."""

import csv
import io
import json
import shutil

import pytest

from tests.rigs.classroom import Classroom
from tests.rigs.trio import LIBRARY, ROOT, Trio, right_line, tracetable, views
from tracetable.classroom.orders import Order
from tracetable.classroom.room import open_room
from tracetable.store.journal import database
from tracetable.store.journal.writer import Writer
from tracetable.table.menu import Item
from tracetable_engine.game import Mode
from tracetable_engine.reading.faults import Refused

FLOWCHART = LIBRARY.find("flowchart")


@pytest.fixture
def school(data):
    school = Classroom(data)
    school.change_to("Oak")
    for step, trio in enumerate(school.trios, 2):
        trio.play_until(step=step)
    yield school
    school.stop()


@pytest.mark.parametrize("restart", [False, True])
def test_every_table_goes_back_to_where_each_class_left_it(school, restart):
    school.trios[0].press("reset")
    oak = school.sees
    school.change_to("Ash")
    school.trios[1].say("white")
    ash = school.sees
    for name, wanted in [("oak ", oak), ("ASH", ash), ("Oak", oak)]:
        restart and school.start()
        school.change_to(name)
        assert school.sees == wanted
    school.trios[0].press("restore")
    assert school.trios[0].sees["step"] == 2


def test_restore_cannot_reach_another_classes_game(school):
    before = school.answers()
    school.change_to("Ash")
    for _ in range(2):
        assert school.trios[0].press("restore") == "ignored"
        school.start()
    school.trios[0].say("white")
    assert school.answers() == before | {"Ash": 1}


def test_a_new_class_starts_all_tables_alike_even_one_that_was_away(school):
    school.set("1", lesson=FLOWCHART, mode=Mode.STEP, seats=(1, 3))
    school.start("12")
    new = school.room.classes.add("Ash", LIBRARY.find("race-track"), Mode.TRACE)
    school.room.history.change_class(new.id)
    school.start("1234")
    assert school.sees == [Trio("race-track", "trace").sees] * 4


def test_the_class_and_the_pause_outlast_a_restart_and_lost_settings(school):
    school.change_to("Ash")
    school.room.history.pause(True)
    school.trios[1].press("teacher")
    for file in school.data.glob("settings*"):
        file.unlink()
    school.start()
    assert school.room.journal.register.playing_class.name == "Ash"
    assert [seen["phase"] for seen in school.sees] == ["paused", "playing", "paused"]


def test_undoing_a_change_of_class_brings_its_pause_back_and_redo_ends_it(school):
    school.room.history.pause(True)
    school.trios[1].press("teacher")
    paused = school.sees
    school.change_to("Ash")
    school.start()
    school.undo()
    assert school.sees == paused
    school.undo(redo=True)
    assert {seen["phase"] for seen in school.sees} == {"playing"}


def test_only_a_table_in_the_middle_of_a_game_is_asked_about(school):
    school.trios[0].finish()
    school.trios[1].press("reset")
    assert school.room.history.cut_off_by(Order(FLOWCHART)) == ["3"]


def test_a_power_cut_leaves_an_order_done_at_every_table_or_at_none(school, monkeypatch):
    batches, add = [], Writer.add
    monkeypatch.setattr(Writer, "add", lambda *a: batches.append(a[1]) or add(*a))
    reset = school.reset()
    (batch,) = batches
    assert {record.desk for record in batch.records} == set(
        "123"
    ) and batch.register.latest == reset


def test_an_earlier_order_is_undone_by_name_after_others_and_a_restart(school):
    played = school.sees
    reset = school.reset()
    school.set("2", lesson=FLOWCHART)
    assert school.trios[1].press(right_line(school.trios[1].game)) == "accepted"
    since = school.sees
    school.start()
    listed = school.room.history.listed
    assert [entry.words for entry in listed] == [
        f"Set Table 2 to {FLOWCHART.title}",
        "Reset all tables",
    ]
    assert school.room.history.played_since(listed[1]) == ["2"]
    for _ in range(2):  # a double click
        school.undo(reset)
        assert school.sees == played
    for _ in range(2):
        school.undo(reset, redo=True)
        assert school.sees == since


def test_undoing_a_change_of_seats_leaves_the_game_alone(school):
    seats = school.set(seats=(1, 3))
    school.trios[0].say("white")
    assert school.room.history.played_since(school.room.history.latest) == []
    school.undo(seats)
    assert (school.sees[0]["seats"], school.sees[0]["question"]) == ([1, 2, 3], "turn")


def test_games_that_a_full_disk_has_not_taken_can_still_be_brought_back(school, monkeypatch):
    def full(_):
        raise OSError("no room")

    monkeypatch.setattr(Writer, "_write", full)
    school.trios[0].say("white")
    assert not school.room.journal.writer.saved().result()
    played, reset = school.sees, school.reset()
    for _ in range(12):
        school.trios[0].press("1 say white", "reset")
    school.undo(reset)
    school.change_to("Ash")
    school.change_to("Oak")
    assert school.sees == played
    monkeypatch.undo()
    school.start()
    assert school.sees == played


def test_a_table_changes_class_from_its_own_menu(school):
    trio, oak = school.trios[0], school.sees
    to_the_item = ["teacher", *["1 step"] * list(Item).index(Item.CLASS)]
    trio.press(*to_the_item, "3 step")
    assert "class: a new one, number 2" in " ".join(trio.looks["caption"])
    trio.press("teacher")
    assert [seen["step"] for seen in school.sees] == [1, 1, 1]
    trio.press(*to_the_item, "2 step")
    assert "class: Oak" in trio.looks["caption"]
    trio.press("teacher")
    assert school.sees == oak


def test_an_archived_class_leaves_the_menu_and_keeps_its_answers(school):
    school.change_to("Ash")
    school.room.classes.archive(school.id_of("Oak"))
    assert [offer.given_name for offer in school.room.classes.on_offer()] == ["Ash", ""]
    assert school.answers()["Oak"] == 30


def test_a_deleted_class_leaves_no_trace_and_its_number_is_not_used_again(school):
    game = school.trios[0].table.sitting.id
    school.change_to("Ash")
    school.trios[0].say("white")
    with pytest.raises(Refused, match="is playing"):
        school.room.classes.delete(school.id_of("Ash"))
    school.room.classes.delete(school.id_of("Oak"))
    assert school.answers() == {"Ash": 1} and school.room.history.listed == []
    school.start()
    assert school.room.classes.named("Oak").number == 3
    school.stop()
    assert game.encode() not in (school.data / database.NAME).read_bytes()


@pytest.mark.parametrize(("name", "cause"), [(" OAK", "another class"), ("x" * 41, "at most 40")])
def test_a_name_that_cannot_be_used_is_refused_and_changes_nothing(school, name, cause):
    before = school.room.journal.register
    with pytest.raises(Refused, match=cause):
        school.room.classes.add(name)
    assert school.room.journal.register == before


def classes(data):
    return json.loads(tracetable("classes", "--json", "--data", data).stdout)


def test_play_keeps_each_classes_game_and_makes_a_class_that_is_new(data):
    def play(name, script=""):
        return views(tracetable("play", "ant", "--json", "--class", name, script=script))[0]

    play("Oak", "1 say white")
    assert play("Year 5 / Ash", "1 say white\n1 say left")["question"] == "colour"
    assert [play(name)["question"] for name in ("oak", "Year 5 / Ash")] == ["turn", "heading"]
    assert classes(data) == [{"number": 1, "name": "Oak"}, {"number": 2, "name": "Year 5 / Ash"}]
    rows = csv.reader(io.StringIO(tracetable("export").stdout))
    assert [row[0] for row in rows][1:] == ["1", "2", "2"]


def test_a_released_journals_numbered_classes_can_be_named(data):
    shutil.copytree(ROOT / "tests/released/7a25d81/data", data)
    assert [class_["name"] for class_ in classes(data)] == ["Class 1", "Class 2"]
    with open_room(LIBRARY, data) as room:
        assert room.journal.register.playing_class.number == 2
        room.classes.rename(room.journal.register.find("Class 1").id, "Oak")
    assert [class_["name"] for class_ in classes(data)] == ["Oak", "Class 2"]


def test_a_blank_name_makes_no_class(data):
    assert tracetable("play", "ant", "--class", " ").returncode == 2 and not data.exists()


def test_a_journal_of_the_second_format_has_its_classes_pause_and_orders(data):
    shutil.copytree(ROOT / "tests/released/format-2/second-journal", data)
    assert classes(data) == [{"number": 1, "name": "Oak"}, {"number": 3, "name": "Year 5 Ash"}]
    school = Classroom(data)
    assert [seen["phase"] for seen in school.sees] == ["building", "playing", "paused"]
    the_set, the_reset = school.room.history.listed
    assert (the_reset.words, the_reset.is_undone) == ("Reset all tables", True)
    school.undo(the_set.id)
    assert (school.sees[0]["lesson"], school.sees[0]["step"]) == ("ant", 2)
    school.change_to("Oak")
    assert school.sees[0]["step"] == 3
    school.stop()
