"""How a joined Pi's answers reach the hub, and the class that they are filed under."""

import asyncio
import shutil
import time

import pytest

from tests.rigs.network import admit
from tracetable.classroom.network.hub import Hub
from tracetable.table.needs import Needs
from tracetable_engine.reading.faults import Refused


def test_a_card_that_is_put_back_from_an_image_takes_no_answer_from_the_hub(hub, net, pi, tmp_path):
    image = pi.copy_to(tmp_path / "image")
    pi.trios[0].play_until(step=2)
    net.settle()
    assert hub.total == 5
    net.restart("1", lambda: (shutil.rmtree(pi.data), image.rename(pi.data)))
    net.settle()
    assert (hub.total, hub.room.stations["1"].table.game) == (5, pi.trios[0].game)
    pi.trios[0].say("right")
    net.settle()
    assert hub.counts == {("Oak", "1"): 6}
    assert [len(game.answers) for game in hub.games if game.answers] == [5, 1]


def test_a_pis_own_classes_arrive_whole_whatever_their_numbers_are_at_the_hub(computer, hub, net):
    for name in ("Gone", "Test", "Oak"):
        net.do(hub.change_to, name)
    net.do(hub.room.classes.delete, hub.id_of("Gone"))
    pi = computer("pi")
    for step, name in enumerate(["Elm", "Ash", "Yew"], 2):
        pi.change_to(name)
        pi.play(step)
    pi.room.classes.set_needs(pi.id_of("Ash"), "1", Needs(large=True))
    admit(net)
    assert net.join(pi) == "2"
    net.settle()
    net.do(hub.room.classes.delete, hub.id_of("Test"))
    net.settle()
    assert hub.answers() == pi.answers() == {"Elm": 5, "Ash": 10, "Yew": 15}
    assert [name for _, name in hub.classes] == ["Oak", "Elm", "Ash", "Yew"]
    assert "Table 2 brought a class of its own, which is listed as Elm." in hub.room.notices
    net.do(hub.change_to, "Ash")
    net.settle()
    assert (pi.sees[0]["step"], pi.trios[0].table.needs.large, hub.register.late) == (3, True, ())


def test_a_pi_forgets_a_deleted_class_and_the_unused_one_that_it_began_with(hub, net, pi):
    net.do(hub.change_to, "Ash")
    net.do(hub.room.classes.delete, hub.id_of("Oak"))
    net.do(asyncio.sleep, 0.1)
    while pi.classes != [(2, "Ash")]:
        net.settle()
    assert pi.total == hub.total == 0


def test_a_joined_pis_backup_goes_to_its_own_table_and_nothing_comes_twice(computer, hub, net, pi):
    number = net.join(other := computer("other"))
    net.settle()
    net.cut(number)
    net.do(hub.importing, other.play(3))
    assert hub.counts == {("Oak", "1"): 1, ("Oak", "2"): 10}
    net.plug_in(number)
    assert hub.total == 11


@pytest.mark.parametrize("restart", ["", "pi", "hub"])
def test_the_next_classes_answers_on_a_pi_that_was_cut_off_can_be_moved(hub, net, pi, restart):
    net.cut("1")
    restart or pi.trios[0].say("left")  # Oak's own, which only a Pi that stayed on can time
    time.sleep(0.05)
    net.do(hub.change_to, "Ash")
    time.sleep(0.05)
    oaks = pi.total
    pi.trios[0].play_until(step=3)
    ashes = pi.total - oaks
    {"": lambda: None, "pi": lambda: net.restart("1"), "hub": net.restart_the_hub}[restart]()
    net.plug_in("1")
    (late,) = hub.register.late
    assert (late.table, late.count, late.likely_class) == ("1", ashes, hub.id_of("Ash"))
    with pytest.raises(Refused, match="may be another class's"):
        hub.room.classes.delete(hub.id_of("Oak"))
    for name, wanted in [("Ash", {"Oak": oaks, "Ash": ashes}), ("Oak", {"Oak": oaks + ashes})] * 2:
        net.do(hub.room.classes.move_late_answers, late.id, hub.id_of(name))
        assert hub.answers() == wanted
    net.do(hub.room.classes.move_late_answers, late.id, hub.id_of("Ash"))
    net.do(hub.room.classes.move_late_answers, late.id, None)
    net.do(hub.room.classes.delete, hub.id_of("Oak"))
    net.restart_the_hub()
    net.settle()
    assert (hub.answers(), hub.register.late) == ({"Ash": ashes}, ())
    assert {game.opening.lesson for game in hub.games if game.answers} == {"ant"}


@pytest.mark.parametrize("restart", ["", "pi", "hub"])
def test_deleting_a_class_takes_only_the_answers_that_the_hub_had(hub, net, pi, restart):
    net.cut("1")
    net.do(hub.change_to, "Ash")
    net.do(hub.room.classes.delete, hub.id_of("Oak"))
    pi.trios[0].press("reset", "1 say white", "1 say left")
    {"": lambda: None, "pi": lambda: net.restart("1"), "hub": net.restart_the_hub}[restart]()
    net.plug_in("1")
    assert hub.counts == {("Class 3", "1"): 2}
    assert "had not sent when you deleted" in hub.room.notices[0]
    net.do(hub.room.classes.merge, hub.id_of("Class 3"), hub.id_of("Ash"))
    assert hub.counts == {("Ash", "1"): 2}


def cut_off_for_ash(hub, net, pi):
    net.cut("1")
    net.do(hub.change_to, "Ash")
    time.sleep(0.05)
    pi.trios[0].play_until(step=3)


@pytest.mark.parametrize("restart", ["pi", "hub"])
def test_answers_are_queried_though_the_hub_has_changed_back(hub, net, pi, restart):
    cut_off_for_ash(hub, net, pi)
    net.do(hub.change_to, "Oak")
    net.restart("1") if restart == "pi" else net.restart_the_hub()
    net.plug_in("1")
    assert [(late.count, late.likely_class) for late in hub.register.late] == [
        (9, hub.id_of("Ash"))
    ]


def test_a_merge_is_no_way_round_the_question(hub, net, pi):
    cut_off_for_ash(hub, net, pi)
    net.plug_in("1")
    old = net.do(hub.room.classes.add, "Old")
    net.do(hub.room.classes.merge, hub.id_of("Oak"), old.id)
    with pytest.raises(Refused, match="may be another class's"):
        hub.room.classes.delete(old.id)


@pytest.mark.parametrize(("deleted", "kept"), [("Ash", {"Oak": 1}), ("Oak", {"Ash": 9})])
def test_moved_answers_go_or_stay_with_their_new_class(computer, hub, net, pi, deleted, kept):
    cut_off_for_ash(hub, net, pi)
    file = pi.backup()
    net.plug_in("1")
    for class_id in (hub.id_of("Ash"), None):
        net.do(hub.room.classes.move_late_answers, hub.register.late[0].id, class_id)
    net.do(hub.change_to, "Yew")
    net.do(hub.room.classes.delete, hub.id_of(deleted))
    net.do(hub.importing, file)
    (laptop := computer("laptop")).take(hub, file)
    assert hub.answers() == laptop.answers() == kept
    assert {game.opening.lesson for game in laptop.games if game.answers} == {"ant"}


def test_a_move_reaches_a_laptop_that_has_the_answers_and_an_older_backup_does_not_undo_it(
    computer, hub, net, pi
):
    cut_off_for_ash(hub, net, pi)
    net.plug_in("1")
    (laptop := computer("laptop", "")).take(hub)
    older = []
    for name, wanted in [("Ash", {"Oak": 1, "Ash": 9}), ("Oak", {"Oak": 10})] * 2:
        older.append(hub.backup())
        net.do(hub.room.classes.move_late_answers, hub.register.late[0].id, hub.id_of(name))
        net.settle()
        assert f"moved to {name}" in laptop.take(hub)
        assert "No answer" in laptop.take(*older)
        assert hub.answers() == pi.answers() == laptop.answers() == wanted
        assert laptop.counts == hub.counts


@pytest.mark.parametrize("when", ["after", "before", "while it is cut off again"])
def test_the_old_class_resumes_where_it_left_off_itself(hub, net, pi, when):
    left_at = pi.trios[0].game
    cut_off_for_ash(hub, net, pi)
    net.plug_in("1")
    if when == "before":
        net.do(hub.change_to, "Oak")
        net.settle()
    elif when != "after":
        net.cut("1")
    net.do(hub.room.classes.move_late_answers, hub.register.late[0].id, hub.id_of("Ash"))
    net.do(hub.change_to, "Oak")
    net.plug_in("1") if not net.is_up("1") else net.settle()
    assert pi.trios[0].game == hub.room.stations["1"].table.game == left_at
    net.restart("1")
    assert pi.trios[0].game == left_at


def test_a_clones_backup_files_a_cut_off_pis_answers_under_that_pi(computer, hub, net, pi):
    net.cut("1")
    net.do(hub.importing, computer("clone", clone_of=pi.play(2)).play(3))
    net.plug_in("1")
    assert hub.counts == {("Oak", "1"): 5, ("Oak", "2"): 5}


def test_a_new_hub_gives_each_pi_its_old_number_and_a_stranger_nobodys(computer, hub, net, pi):
    net.join(other := computer("other"))
    net.settle()
    other.play(2)
    net.settle()
    net.do(hub.change_to, "Ash")
    (new := computer("new", "")).take(hub)
    folders = ["a stranger", other.register.folder, pi.register.folder]
    joined = [
        net.do(lambda f=folder: Hub(new.room, 1883, shared=False)._number_for(f))
        for folder in folders
    ]
    assert joined == ["3", "2", "1"]
    net.lines["hub"] = net.hub._connection


def test_answers_given_before_the_class_changed_are_not_queried(hub, net, pi):
    net.cut("1")
    pi.trios[0].say("left")
    time.sleep(0.05)
    net.do(hub.change_to, "Ash")
    net.plug_in("1")
    assert (hub.answers(), hub.register.late) == ({"Oak": 2}, ())
