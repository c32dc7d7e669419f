"""A hub states the class and the pause, and its Pis come round to them, whatever they missed."""

import shutil
import signal
import threading

import pytest

from tests.rigs.released import FIRST, command_of
from tests.rigs.school import School, answers, sitting_of, tap
from tests.rigs.server import Server
from tests.rigs.trio import COMMAND
from tests.rigs.waiting import until
from tracetable.classroom.network.membership import join
from tracetable.store.journal import database
from tracetable.store.journal.register import read_register


@pytest.fixture
def school(tmp_path):
    with School(tmp_path) as school:
        yield school


def register_of(server):
    with database.reading(server.data / database.NAME) as db:
        return read_register(db)


def is_paused(table):
    return tap(table, "pause", "pause") == ["ignored"] * 2


@pytest.mark.parametrize("released", [False, True])
def test_a_pi_that_was_off_or_joins_later_is_put_in_the_class_and_the_pause(school, released):
    command = command_of(FIRST) if released else COMMAND
    school.add_tables(1, command)
    off = school.tables[0]
    tap(off, "say white")
    off.kill()
    school.shows("table-1", "out of reach")
    assert "will follow" in school.order(do="new_class", name="Ash", lesson="flowchart")
    school.order(do="hold")
    school.hub.kill()
    school.hub.start()
    off.start()
    school.add_tables(1, command)
    until(lambda: is_paused(off))
    school.order(do="release")
    for table in school.tables:
        until(lambda table=table: sitting_of(table).game.lesson.id == "flowchart")
        tap(table, "say test")
    school.until_caught_up()
    assert [row[0] for row in answers(school.hub.data)] == ["1", "2", "2"]


def test_a_pi_goes_back_to_each_classes_game_learns_its_name_and_forgets_a_deleted_one(school):
    school.add_tables(1)
    (table,) = school.tables
    tap(table, "say white")
    first = sitting_of(table).id
    school.order(do="new_class", name="Ash")
    tap(table, "say black")
    assert school.order(do="class", number=1) == "Table 1 ready for Class 1."
    assert sitting_of(table).id == first
    until(lambda: register_of(table).numbered(2).name == "Ash")
    school.until_caught_up()
    school.order(do="delete_class", number=2)
    for server in (school.hub, table):
        until(lambda server=server: [row[0] for row in answers(server.data)] == ["1"])


def test_a_hub_killed_during_an_order_says_so_and_can_finish_or_undo_it(school):
    school.add_tables(2)
    for table in school.tables:
        tap(table, "say white")
    played = [sitting_of(table).id for table in school.tables]
    school.tables[1].process.send_signal(signal.SIGSTOP)

    def kill_once_one_is_reset():
        until(lambda: sitting_of(school.tables[0]).id != played[0])
        school.hub.kill()

    (killer := threading.Thread(target=kill_once_one_is_reset)).start()
    with pytest.raises(TypeError):  # how a dropped connection shows
        school.order(do="reset")
    killer.join()
    school.tables[1].kill()
    for server in (school.tables[1], school.hub):
        server.start()
    school.until_all_are_reached()
    assert "Tables 1 and 2 not reached" in school.parts()["report"]
    reset = register_of(school.hub).latest
    assert school.order(do="undo", order=reset) == "Table 1 put back; Table 2 needed no change."
    assert [sitting_of(table).id for table in school.tables] == played


def test_an_earlier_order_is_undone_at_a_pi_and_a_released_one_is_named(school):
    school.add_tables(1)
    school.add_tables(1, command_of(FIRST))
    for table in school.tables:
        tap(table, "say white")
    played = sitting_of(school.tables[0]).id
    school.order(do="reset")
    reset = register_of(school.hub).latest
    school.order(do="set", lesson="flowchart")
    assert school.order(do="undo", order=reset) == "Table 1 put back; Table 2 not reached."
    assert sitting_of(school.tables[0]).id == played
    school.shows("notices", "Table 2 needs an update before it can undo an earlier order")


def test_a_cloned_cards_old_answers_are_filed_under_one_table(school):
    school.add_tables(1)
    (original,) = school.tables
    tap(original, "say white", "say left")
    school.until_caught_up()
    original.kill()
    shutil.copytree(original.data, data := school.folder / "clone")
    (data / "hub.json").unlink()
    join(data, *school.invite())
    school.tables.append(clone := Server(data, "--tables", 1, "--profile", "virtual"))
    tap(clone, "say west")
    until(lambda: len(answers(school.hub.data)) > 2)
    assert [row[1] for row in answers(school.hub.data)] == ["1", "1", "2"]
