"""A hub and its Pis on one loop: joining, the one way in, and the one way out."""

import asyncio
import shutil
import threading
import time

import aiohttp
import pytest

from tests.rigs.network import Network
from tests.rigs.trio import LIBRARY
from tracetable.classroom.network.hub import Hub
from tracetable.classroom.network.messages import Records, TableStatus, pack, up
from tracetable.store import course
from tracetable.store.journal.records import Record
from tracetable.store.journal.writer import Writer
from tracetable.table.needs import Needs
from tracetable.views.web.server import serving
from tracetable.views.web.teacher.cards import Cards
from tracetable_engine.game import Mode
from tracetable_engine.reading.faults import Refused

MINUTE = 60
FLOWCHART = LIBRARY.find("flowchart")


@pytest.fixture
def hub(computer):
    hub = computer("hub", "")
    hub.change_to("Oak")
    hub.saved()
    return hub


@pytest.fixture
def net(hub, monkeypatch):
    net = Network(hub, monkeypatch)
    yield net
    net.close()


@pytest.fixture
def pi(computer, net):
    """Table 1, which has given one answer."""
    net.join(pi := computer("pi"))
    net.settle()
    pi.trios[0].say("white")
    net.settle()
    return pi


def admit(net, old_password=""):
    return net.do(net.hub.admit, old_password)


def test_a_joining_code_lasts_half_an_hour(net, monkeypatch):
    clock = [1000]
    monkeypatch.setattr("tracetable.classroom.network.hub.monotonic", lambda: clock[0])
    assert net.hub.code is None
    net.hub.invite()
    clock[0] += 29 * MINUTE
    assert net.hub.code
    clock[0] += 2 * MINUTE
    assert net.hub.code is None


def test_wrong_joining_codes_are_limited_even_when_they_all_come_at_once(hub, net, monkeypatch):
    monkeypatch.setattr("tracetable.views.web.teacher.tables.monotonic", lambda: 1000)
    net.hub.invite()

    async def guess(client, all_begun):
        async def slowly():
            yield b'{"code":'
            await all_begun.wait()
            await client.get("/")  # by the time this is answered, the hub has met every guess
            yield b'"WRONG"}'

        return (await client.post("/join", data=slowly())).status

    async def guess_together():
        async with serving(hub.room, net.hub, 0, share=False) as site:
            headers, all_begun = {"Origin": site.address}, asyncio.Barrier(30)
            async with aiohttp.ClientSession(site.address, headers=headers) as client:
                return await asyncio.gather(*(guess(client, all_begun) for _ in range(30)))

    assert sorted(net.do(guess_together)) == [403] * 20 + [429] * 10


def test_a_table_that_joins_again_keeps_its_number(net):
    first, second = admit(net), admit(net)
    assert (first["number"], second["number"]) == ("1", "2")
    assert admit(net, first["password"]) == first


def test_a_removed_tables_number_goes_to_nobody(net):
    removed = admit(net)
    net.do(net.hub.remove, "1")
    assert [admit(net, was)["number"] for was in ("", removed["password"])] == ["2", "3"]


def test_the_hub_takes_only_the_batch_that_it_asked_for(hub, net):
    def send(after, id):
        record = Record(id, hub.register.playing, "1", "g", "miss", None, 0, "{}")
        net.do(net.publish, up("1", "records"), pack(Records(after, [record])))
        net.do(asyncio.sleep, 0)
        return hub.total

    admit(net)
    net.do(net.publish, up("1", "status"), pack(TableStatus(online=True, folder="theirs")))
    assert [send("a", "b"), send("", "a"), send("", "c"), send("a", "b")] == [0, 1, 1, 2]


def test_without_the_broker_every_table_is_out_of_reach(hub, net, pi):
    pi.trios[0].press("pause")
    net.settle()
    station = hub.room.stations["1"]
    assert (station.absence, station.flags, hub.room.notices) == (None, ["hand up"], [])
    net.do(net.lines["hub"].cut)
    assert (station.absence, station.flags) == ("out of reach", [])
    assert "broker" in hub.room.notices[0]


def test_a_table_of_another_version_is_named_and_its_records_arrive_after_the_update(hub, net, pi):
    net.cut("1")
    pi.trios[0].say("left")
    net.do(net.publish, up("1", "status"), b'{"v":1,"online":true,"journal":"j"}')
    net.do(asyncio.sleep, 0)
    (notice,) = hub.room.notices
    assert "Table 1 has another version" in notice and "git pull" in notice
    assert "needs an update" in Cards(hub.room).html(hub.room.stations["1"])
    net.plug_in("1")
    assert (hub.total, hub.room.notices) == (2, [])


def test_a_table_whose_hub_has_another_version_says_so_and_plays_on(hub, net, pi):
    net.do(hub.room.history.pause, True)
    net.settle()
    net.lines["hub"].is_up = False
    net.do(net.publish, "tracetable/all/hub", b'{"v":1,"online":true}')
    net.do(asyncio.sleep, 0.01)
    assert "The hub has another version" in pi.room.notices[0]
    assert pi.trios[0].say("left") == "accepted"


# One way in.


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
        hub.room.classes.move_late_answers(late.id, hub.id_of(name))
        assert hub.answers() == wanted
    hub.room.classes.move_late_answers(late.id, hub.id_of("Ash"))
    hub.room.classes.move_late_answers(late.id, None)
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
        hub.room.classes.move_late_answers(hub.register.late[0].id, class_id)
    net.do(hub.change_to, "Yew")
    net.do(hub.room.classes.delete, hub.id_of(deleted))
    net.do(hub.importing, file)
    (laptop := computer("laptop")).take(hub, file)
    assert hub.answers() == laptop.answers() == kept
    assert {game.opening.lesson for game in laptop.games if game.answers} == {"ant"}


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


# One way out.


def test_a_table_that_was_cut_off_takes_all_that_it_missed(hub, net, pi):
    net.cut("1")
    first = net.do(hub.set, lesson=FLOWCHART)
    net.do(hub.set, mode=Mode.TRACE, seats=(1, 3))
    net.do(hub.room.history.pause, True)
    assert hub.room.history.outcome_in_words() == "Table 1 will follow once reached"
    assert "order waiting" in Cards(hub.room).html(hub.room.stations["1"])
    net.restart_the_hub()
    net.plug_in("1")
    wanted = {"lesson": "flowchart", "mode": "trace", "seats": [1, 3], "phase": "paused"}
    assert pi.sees[0].items() >= wanted.items()
    net.do(hub.undo, first)
    net.settle()
    assert (pi.sees[0]["lesson"], pi.sees[0]["question"]) == ("ant", "turn")


@pytest.mark.parametrize("restart", [False, True])
def test_an_order_never_replaces_a_game_begun_since_it_was_written(hub, net, pi, restart):
    net.cut("1")
    net.do(hub.set, lesson=FLOWCHART)
    time.sleep(0.05)
    pi.trios[0].press("reset", "1 say white")
    before = pi.sees
    restart and net.restart("1")
    net.plug_in("1")
    assert pi.sees == before
    assert hub.room.history.outcome_in_words() == "Table 1 left alone, having begun another game"


def test_it_does_replace_one_begun_before_and_undo_brings_that_one_back(hub, net, pi):
    net.cut("1")
    pi.trios[0].press("reset", "1 say white", "1 say left")
    before = pi.sees
    time.sleep(0.05)
    order = net.do(hub.set, lesson=FLOWCHART)
    net.plug_in("1")
    assert pi.sees[0]["lesson"] == "flowchart"
    net.do(hub.undo, order)
    net.settle()
    assert pi.sees == before


def test_new_seats_give_a_missed_order_no_new_claim_on_a_game(hub, net, pi):
    net.cut("1")
    net.do(hub.set, lesson=FLOWCHART)
    time.sleep(0.05)
    pi.trios[0].press("reset", "1 say white", "1 say left")
    time.sleep(0.05)
    net.do(hub.set, seats=(1, 3))
    net.plug_in("1")
    assert (pi.sees[0]["question"], pi.sees[0]["seats"]) == ("heading", [1, 3])


def test_undoing_two_missed_orders_brings_back_a_game_that_the_hub_had_not_seen(hub, net, pi):
    net.cut("1")
    pi.trios[0].press("reset", "1 say white", "1 say left")
    before = pi.sees
    time.sleep(0.05)
    orders = [net.do(hub.set, lesson=FLOWCHART), net.do(hub.set, mode=Mode.TRACE)]
    net.plug_in("1")
    for order in reversed(orders):
        net.do(hub.undo, order)
        net.settle()
    assert pi.sees == before


def test_an_order_that_is_undone_before_it_arrives_changes_nothing(hub, net, pi):
    net.cut("1")
    pi.trios[0].press("reset", "1 say white", "1 say left")
    before = pi.sees
    time.sleep(0.05)
    net.do(hub.undo, net.do(hub.set, week=course.weeks()[1], lesson=FLOWCHART))
    net.plug_in("1")
    assert pi.sees == before


def test_a_change_that_is_sent_again_is_taken_once(hub, net, pi):
    hub.room.history.note = lambda *_: None  # as if the hub had died before it heard
    net.do(hub.reset)
    while not pi.register.receipt:
        net.do(asyncio.sleep, 0.01)
    pi.trios[0].say("white", "left")
    net.restart("1")
    net.restart_the_hub()
    net.settle()
    assert pi.sees[0]["question"] == "heading"


def test_a_cut_off_table_unpauses_and_the_teachers_button_ends_a_pause_for_good(hub, net, pi):
    net.do(hub.room.history.pause, True)
    for change, is_paused in [(net.cut, False), (net.plug_in, True), (net.restart, True)]:
        change("1")
        net.settle()
        assert pi.trios[0].table.held == is_paused
    net.do(pi.trios[0].press, "teacher")
    net.settle()
    net.restart("1")
    net.settle()
    assert not (pi.trios[0].table.held or hub.register.paused)


@pytest.mark.parametrize("slow", ["hub", "pi"])
def test_neither_end_tells_of_an_order_until_it_is_on_its_own_disk(hub, net, pi, monkeypatch, slow):
    disk, write = threading.Event(), Writer._write
    writer = {"hub": hub, "pi": pi}[slow].room.journal.writer
    monkeypatch.setattr(writer, "_write", lambda: disk.wait(30) and write(writer))
    net.do(hub.reset)
    net.do(asyncio.sleep, 0.2)
    assert hub.room.history.outcome.waiting == {"1"}
    assert pi.trios[0].table.sitting.answered == (slow == "hub")
    disk.set()
    net.do(hub.room.history.settled)
    assert hub.room.history.outcome_in_words() == "Table 1 reset"
