"""A teacher with two classes, and orders that she takes back."""

import asyncio
import csv
import io
import json
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.trio import LIBRARY, ROOT, Trio, right_line, tracetable, views
from tracetable.classroom.orders import Order, Verb
from tracetable.classroom.room import open_room
from tracetable.store.journal import database
from tracetable.store.journal.writer import Writer
from tracetable_engine.game import Mode
from tracetable_engine.reading.faults import Refused

FLOWCHART = LIBRARY.find("flowchart")


class Classroom:
    """A room of three tables that can be switched off and on."""

    def __init__(self, data):
        self.data, self._running = data, ExitStack()
        self.start()

    def start(self, tables="123"):
        self.stop()
        self.room, self.trios = self._running.enter_context(open_room(LIBRARY, self.data)), []
        for number in tables:
            self.trios.append(trio := Trio())
            trio.table = self.room.add_table(number, "virtual").table

    def stop(self):
        self._running.close()

    @property
    def sees(self):
        return [trio.sees for trio in self.trios]

    def give(self, verb, number=None, **more):
        asyncio.run(self.room.history.give(Order(verb, **more), number))
        return self.room.journal.register.latest

    def undo(self, id, **more):
        asyncio.run(self.room.history.undo(id, **more))

    def change_to(self, name):
        asyncio.run(self.room.history.change_class(self.room.classes.named(name).number))

    def answers(self):
        assert self.room.journal.writer.saved().result()
        with database.reading(self.data / database.NAME) as db:
            counts = "SELECT class, count(*) FROM records WHERE kind = 'answer' GROUP BY class"
            return dict(db.execute(counts))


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
    assert school.answers() == before | {2: 1}


def test_a_new_class_starts_all_tables_alike_even_one_that_was_away(school):
    school.give(Verb.SET, "1", lesson=FLOWCHART, mode=Mode.STEP, seats=(1, 3))
    school.start("12")
    new = school.room.classes.add("Ash", LIBRARY.find("race-track"), Mode.TRACE)
    asyncio.run(school.room.history.change_class(new.number))
    school.start("1234")
    assert school.sees == [Trio("race-track", "trace").sees] * 4


def test_the_class_and_the_pause_outlast_a_restart_and_lost_settings(school):
    school.change_to("Ash")
    school.give(Verb.HOLD)
    school.trios[1].press("teacher")
    for file in school.data.glob("settings*"):
        file.unlink()
    school.start()
    assert school.room.journal.register.playing_class.name == "Ash"
    assert [seen["phase"] for seen in school.sees] == ["paused", "playing", "paused"]


def test_a_power_cut_leaves_an_order_done_at_every_table_or_at_none(school, monkeypatch):
    batches, add = [], Writer.add
    monkeypatch.setattr(Writer, "add", lambda *a: batches.append(a[1]) or add(*a))
    reset = school.give(Verb.RESET)
    (batch,) = batches
    assert {record.desk for record in batch.records} == set("123") and batch.register.order(reset)


def test_an_earlier_order_is_undone_by_name_after_others_and_a_restart(school):
    played = school.sees
    reset = school.give(Verb.RESET)
    school.give(Verb.SET, "2", lesson=FLOWCHART)
    school.trios[1].say("test")
    since = school.sees
    school.start()
    listed = school.room.history.listed
    assert [its.words for its in listed] == [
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
    seats = school.give(Verb.SET, seats=(1, 3))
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
    played, reset = school.sees, school.give(Verb.RESET)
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
    to_the_item = ["teacher", "pass", *["1 step"] * 3]
    trio.push(*to_the_item, "3 step")
    assert "class: a new one, number 2" in " ".join(trio.looks["caption"])
    trio.push("teacher")
    assert [seen["step"] for seen in school.sees] == [1, 1, 1]
    trio.push(*to_the_item, "2 step")
    assert "class: Oak" in trio.looks["caption"]
    trio.push("teacher")
    assert school.sees == oak


def test_an_archived_class_leaves_the_menu_and_keeps_its_answers(school):
    school.change_to("Ash")
    school.room.classes.archive(1)
    assert [its.given_name for its in school.room.classes.on_offer()] == ["Ash", ""]
    assert school.answers()[1] == 30


def test_a_deleted_class_leaves_no_trace_and_its_number_is_not_used_again(school):
    game = school.trios[0].table.sitting.id
    school.change_to("Ash")
    school.trios[0].say("white")
    with pytest.raises(Refused, match="is playing"):
        school.room.classes.delete(2)
    school.room.classes.delete(1)
    assert school.answers() == {2: 1} and school.room.history.listed == []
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


MOVES = ["answer", "answer", "reset", "restore", "Oak", "Ash", "Reset all", "undo", "restart"]


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(MOVES), st.integers(0, 2)), min_size=10, max_size=40))
def test_no_answer_is_ever_filed_under_a_class_that_was_not_playing(tmp_path_factory, moves):
    school, wanted = Classroom(tmp_path_factory.mktemp("data")), {}
    for move, n in moves:
        trio, playing = school.trios[n], school.room.journal.register.playing
        if move == "answer":
            trio.press(right_line(trio.game))
            wanted[playing] = wanted.get(playing, 0) + trio.table.latest.events[0].is_answer
        elif move in ("Oak", "Ash"):
            school.change_to(move)
        elif move == "Reset all":
            school.give(Verb.RESET)
        elif move == "undo":
            for its in school.room.history.listed[n : n + 1]:
                school.undo(its.id, redo=its.is_undone)
        elif move == "restart":
            school.start()
        else:
            trio.press(move)
    assert school.answers() == wanted
    school.stop()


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
    assert [its["name"] for its in classes(data)] == ["Class 1", "Class 2"]
    with open_room(LIBRARY, data) as room:
        assert room.journal.register.playing == 2
        room.classes.rename(1, "Oak")
    assert [its["name"] for its in classes(data)] == ["Oak", "Class 2"]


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
