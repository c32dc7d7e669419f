"""A class is updated one Pi at a time, so each release must work with today's code, both ways."""

import asyncio
import subprocess

import pytest

from tests.rigs.released import FIRST, RELEASES, command_of
from tests.rigs.school import School, answers, sitting_of, tap
from tests.rigs.server import Page, Server
from tests.rigs.trio import COMMAND
from tests.rigs.waiting import until
from tracetable.store.course import weeks
from tracetable_engine.demonstration import right_answers

WALK = 'activity = "ant"\ntitle = "Fourmi à l’école 🐜"\nnext = "after"\n'
AFTER = 'activity = "ant"\ntitle = "Après"\n'
ONE_BOX = """activity = "flowchart"
title = "One box"
task = "make"
starts = [1]
first = "add"
boxes = { add = { do = "n + 2", next = "stop" } }
"""


@pytest.mark.parametrize("released", ["hub", "table"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_hub_and_a_table_work_together_when_one_is_a_release(tmp_path, release, released):
    command = {"hub": COMMAND, "table": COMMAND, released: command_of(release)}
    with School(tmp_path, command["hub"]) as school, (tmp_path / "table.log").open("w") as log:
        data = tmp_path / "pi"
        subprocess.run([*command["table"], "join", *school.invite(), "--data", data], check=True)
        virtual = "--tables", 1, "--profile", "virtual"
        table = Server(data, *virtual, command=command["table"], stderr=log)
        school.tables.append(table)
        school.until_all_are_reached()

        set_a_lesson_of_the_teachers_own(school, table)
        play_and_be_seen(school, table)
        reset_and_undo(school, table)
        hold_and_release(school, table)
        welcome_a_new_class(school, table)
        rename(school, table)

        table.kill()
        school.shows("table-1", "out of reach")
    for log in ("hub.log", "table.log"):
        assert "Dropped" not in (tmp_path / log).read_text()


def test_the_console_names_a_table_that_is_too_old_for_a_lesson(tmp_path):
    with School(tmp_path) as school:
        school.add_tables(1, command_of(FIRST))
        school.add_tables(1)
        assert school.order(do="set", lesson="practice") == "Table 2 changed; Table 1 not reached."
        school.shows("notices", "Table 1 needs an update before it can play Practice")
        assert school.order(do="set", lesson="flowchart") == "Tables 1 and 2 changed."
        assert "update" not in school.parts()["notices"]
        each_plays_a_variant_of_its_own(school)
        only_the_newer_table_follows_a_week(school)


def each_plays_a_variant_of_its_own(school):
    (school.hub.data / "lessons").mkdir(exist_ok=True)
    (school.hub.data / "lessons" / "walk.toml").write_text(WALK, encoding="utf-8")
    assert school.order(do="set", lesson="walk", varied="yes") == "Tables 1 and 2 changed."
    for table in school.tables:
        tap(table, "say white")
    school.until_caught_up()
    assert school.order(do="reset") == "Tables 1 and 2 reset."
    for number, table in enumerate(school.tables, 1):
        assert sitting_of(table).game.lesson.text.startswith(f"# Variant {number} of")
        assert (table.data / "from-hub" / "walk.toml").read_text(encoding="utf-8") == WALK
        school.shows(f"table-{number}", f"variant {number}")
        assert "older version" not in school.parts()[f"table-{number}"]


def only_the_newer_table_follows_a_week(school):
    week = weeks()[0]
    school.order(do="set", week=week.id)
    school.shows("notices", "Table 1 needs an update")
    school.shows("table-2", f"1 of {len(week.lessons)}")
    assert school.order(do="easier", table="2") == "Table 2 changed."
    sitting = sitting_of(school.tables[1])
    assert (sitting.game.lesson.id, sitting.bookmark.week) == (week.easier.lesson, week.id)


def test_what_a_joined_table_made_is_passed_on_and_one_that_is_too_old_is_named(tmp_path):
    with School(tmp_path) as school:
        school.add_tables(1, command_of(FIRST))
        school.add_tables(2)
        (own := school.hub.data / "lessons").mkdir(exist_ok=True)
        (own / "mine.toml").write_text(ONE_BOX)
        school.order(do="set", lesson="mine")
        school.shows("notices", "Table 1 needs an update before it can play One box")
        lesson = sitting_of(maker := school.tables[1]).game.lesson
        tap(maker, *(f"say {choice}" for _, _, choice in right_answers(lesson)))
        school.until_caught_up()
        said = school.order(do="pass_on", lesson="mine", to_all=True)
        assert said == "Table 3 given another’s; Table 1 not reached."
        school.shows("notices", "Table 1 needs an update before it can play Table 2’s flowchart")
        assert sitting_of(school.tables[2]).game.setup.boxes == sitting_of(maker).game.setup.boxes
        school.order(do="undo")
        assert sitting_of(school.tables[2]).game.lesson.id == "mine"


def told(school, **order):
    """The first release counted the tables, and today's names them."""
    return school.order(**order).removeprefix("Table ")


def set_a_lesson_of_the_teachers_own(school, table):
    own = school.hub.data / "lessons"
    own.mkdir(exist_ok=True)
    (own / "walk.toml").write_text(WALK, encoding="utf-8")
    (own / "after.toml").write_text(AFTER, encoding="utf-8")
    assert told(school, do="set", lesson="walk", mode="trace", seats="2") == "1 changed."
    game = sitting_of(table).game
    assert (game.lesson.text, game.mode, game.seats) == (WALK, "trace", (1, 3))
    kept = table.data / "from-hub" / "after.toml"
    until(lambda: kept.exists() and kept.read_text(encoding="utf-8") == AFTER)


def play_and_be_seen(school, table):
    tap(table, "say white", "say right", "pause")
    school.shows("table-1", "hand up")
    school.shows("table-1", "Fourmi à l’école 🐜")
    school.until_caught_up()
    assert len(answers(school.hub.data)) == 2


def reset_and_undo(school, table):
    played = sitting_of(table).id
    assert told(school, do="reset") == "1 reset."
    assert sitting_of(table).id != played
    assert (told(school, do="undo"), sitting_of(table).id) == ("1 put back.", played)


def hold_and_release(school, table):
    assert (told(school, do="hold"), tap(table, "pause")) == ("1 paused.", ["ignored"])
    assert (told(school, do="release"), tap(table, "pause")) == (
        "1 carrying on.",
        ["accepted"],
    )


def welcome_a_new_class(school, table):
    assert told(school, do="new_class") in ("1 ready for the new class.", "1 ready for Class 2.")
    assert (sitting_of(table).class_number, sitting_of(table).game.seats) == (2, (1, 2, 3))
    tap(table, "say black")
    school.until_caught_up()
    assert len(answers(school.hub.data)) == 3


def rename(school, table):
    school.post(do="rename", **{"name-1": "Fenêtre"})
    until(lambda: table.settings["names"] == {"1": "Fenêtre"})


def test_records_that_a_released_hub_cannot_take_wait_until_it_is_updated(tmp_path):
    with School(tmp_path, command_of(FIRST)) as school:
        school.add_tables(1)
        (table,) = school.tables
        school.order(do="set", lesson="garden-18")
        tile = sitting_of(table).game.position.question.choices[0]
        assert tap(table, f"say {tile}", "change", f"say {tile}") == ["accepted"] * 3
        while "The hub needs an update" not in table.said:
            table.said += table.process.stdout.readline()
        until(lambda: len(answers(school.hub.data)) == 1)
        school.hub.kill()
        school.hub._command = COMMAND
        school.hub.start()
        school.until_caught_up()
    assert "Dropped" not in (tmp_path / "hub.log").read_text()


def test_a_joined_table_has_its_seats_languages_and_one_that_is_too_old_is_named(tmp_path):
    async def asked_at(table):
        async with table.client() as client:
            await (await Page.open(client, table.link())).shows("question", 'lang="uk"')

    with School(tmp_path) as school:
        school.add_tables(1, command_of(FIRST))
        school.add_tables(1)
        for table in "12":
            wish = {"do": "needs", "table": table, "seat": "1", "language": "uk"}
            school.console(lambda page, wish=wish: page.send(**wish))
        asyncio.run(asked_at(school.tables[1]))
        school.shows("notices", "Table 1 needs an update before it can do what is set under Seats")
        assert "Table 2" not in school.parts()["notices"]
