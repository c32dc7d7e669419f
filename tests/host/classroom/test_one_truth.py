"""A hub states the class and the pause, and its Pis come round to them, whatever they missed."""

import shutil
import signal
import threading

import pytest

from tests.rigs.school import School, answers, register_of, sitting_of, tap
from tests.rigs.server import Server
from tests.rigs.waiting import until
from tracetable.classroom.network.membership import join


@pytest.fixture
def school(tmp_path):
    with School(tmp_path) as school:
        yield school


def is_paused(table):
    return tap(table, "pause", "pause") == ["ignored"] * 2


def test_a_pi_that_was_off_or_joins_later_is_put_in_the_class_and_the_pause(school):
    school.add_tables(1)
    off = school.tables[0]
    tap(off, "say white")
    off.kill()
    school.shows("table-1", "out of reach")
    assert "will follow" in school.order(
        do="new_class", name="Ash", lesson="flowchart", mode="predict"
    )
    school.order(do="hold")
    school.hub.kill()
    school.hub.start()
    off.start()
    school.add_tables(1)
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
    one, ash = ({"class": class_.id} for class_ in register_of(school.hub).classes)
    assert school.order(do="class", **one) == "Table 1 ready for Class 1."
    assert sitting_of(table).id == first
    until(lambda: register_of(table)[ash["class"]].name == "Ash")
    school.until_caught_up()
    school.order(do="delete_class", **ash)
    for server in (school.hub, table):
        until(lambda server=server: [row[0] for row in answers(server.data)] == ["1"])


def test_a_hub_killed_during_an_order_finishes_it_and_can_undo_it(school):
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
    until(lambda: not register_of(school.hub).playing_class.pending)
    assert not any(sitting_of(table).answered for table in school.tables)
    assert school.undo() == "Tables 1 and 2 put back."
    assert [sitting_of(table).id for table in school.tables] == played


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
