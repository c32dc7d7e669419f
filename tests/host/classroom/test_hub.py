"""Each end of the class link alone, with the test in place of the broker and the other end."""

import asyncio
import json
import threading
import time
from contextlib import closing

import aiohttp
import pytest

from tests.rigs.school import wire
from tests.rigs.trio import LIBRARY
from tracetable.classroom.network.hub import Hub
from tracetable.classroom.network.member import Member
from tracetable.classroom.network.membership import Membership
from tracetable.classroom.network.messages import pack, unpack
from tracetable.classroom.network.remote import PATIENCE
from tracetable.classroom.orders import Order, Verb
from tracetable.classroom.room import Room
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.writer import Writer
from tracetable.store.settings import load_settings
from tracetable.views.web.server import serving

MINUTE = 60


class Line:
    """Stands in for a Connection."""

    refused = False

    def __init__(self):
        self.sent = {}  # the latest on each topic

    def connect(self, _login, _topics, _will, on_message, on_link):
        self._on_message, self.link = on_message, on_link
        return self

    def send(self, topic, message):
        self.sent[topic.removeprefix("tracetable/")] = json.loads(pack(message))

    def deliver(self, number, kind, **values):
        self._on_message(number, unpack(kind, wire(**values)))

    def status(self, number, journal):
        standing = {"game": "g", "clock": 0.0, "flags": ["stuck"], "held": False}
        self.deliver(number, "status", online=True, journal=journal, **standing)

    def asked_of(self, number):
        return self.sent[f"table-{number}/down/want"]["after"]


@pytest.fixture
def line(monkeypatch):
    line = Line()
    for end in ("hub", "member"):
        monkeypatch.setattr(f"tracetable.classroom.network.{end}.Connection", line.connect)
    return line


@pytest.fixture
def room(data):
    with closing(Journal(data)) as journal:
        yield Room(LIBRARY, journal, load_settings(data))


@pytest.fixture
def hub(room, line):
    return Hub(room, 1883, shared=False)


def admit(hub, old_password=""):
    return asyncio.run(hub.admit(old_password))


def test_a_joining_code_lasts_half_an_hour(hub, monkeypatch):
    clock = [1000]
    monkeypatch.setattr("tracetable.classroom.network.hub.monotonic", lambda: clock[0])
    assert hub.code is None
    hub.invite()
    clock[0] += 29 * MINUTE
    assert hub.code
    clock[0] += 2 * MINUTE
    assert hub.code is None


def test_wrong_joining_codes_are_limited_even_when_they_all_come_at_once(hub, room, monkeypatch):
    monkeypatch.setattr("tracetable.views.web.tables.monotonic", lambda: 1000)
    hub.invite()

    async def guess(client, all_begun):
        async def slowly():
            yield b'{"code":'
            await all_begun.wait()
            await client.get("/")  # by the time this is answered, the hub has met every guess
            yield b'"WRONG"}'

        return (await client.post("/join", data=slowly())).status

    async def guess_together():
        async with serving(room, hub, 0, share=False) as site:
            headers, all_begun = {"Origin": site.address}, asyncio.Barrier(30)
            async with aiohttp.ClientSession(site.address, headers=headers) as client:
                return await asyncio.gather(*(guess(client, all_begun) for _ in range(30)))

    assert sorted(asyncio.run(guess_together())) == [403] * 20 + [429] * 10


def test_a_table_that_joins_again_keeps_its_number(hub):
    first, second = admit(hub), admit(hub)
    assert (first["number"], second["number"]) == ("1", "2")
    assert admit(hub, first["password"]) == first


def test_a_removed_tables_number_goes_to_nobody(hub):
    removed = admit(hub)
    asyncio.run(hub.remove("1"))
    assert [admit(hub, was)["number"] for was in ("", removed["password"])] == ["2", "3"]


def test_the_hub_takes_only_the_records_that_come_next(hub, room, line):
    def send(journal, seq):
        rows = [[seq, "g", 1, "pause", 0, "{}"]]
        line.deliver("1", "records", journal=journal, after=seq - 1, upto=seq, records=rows)
        return line.asked_of("1")

    admit(hub)
    line.status("1", "ours")
    assert [send("ours", 2), send("another", 1), send("ours", 1), send("ours", 3)] == [0, 0, 1, 1]
    assert room.journal.writer.saved().result()
    with room.journal.reading() as db:
        assert db.execute("SELECT journal, seq FROM records").fetchall() == [("ours", 1)]


def test_the_second_table_with_one_journal_is_asked_past_its_end_so_it_renews_its_id(hub, line):
    for number in "12":
        admit(hub)
        line.status(number, "the same")
    assert line.asked_of("1") == 0 and line.asked_of("2") > 2**36


def test_without_the_broker_every_table_is_out_of_reach(hub, room, line):
    admit(hub)
    line.link(True)
    line.status("1", "ours")
    station = room.stations["1"]
    assert (station.absence, station.flags, room.notices) == (None, ["stuck"], [])
    line.link(False)
    assert (station.absence, station.flags) == ("out of reach", [])
    assert "broker" in room.notices[0]


def test_a_table_answers_an_order_only_once_it_is_on_disk(room, line, monkeypatch):
    disk, write = threading.Event(), Writer._write
    monkeypatch.setattr(Writer, "_write", lambda *a: disk.wait(30) and write(*a))
    station = room.add_table("1", "virtual")

    async def order():
        Member(room, station, Membership("127.0.0.1", 1883, "4", "password", "machine"))
        line.deliver("4", "order", id="a", game=station.game_id, by=1e18, verb="hold")
        for _ in range(20):
            await asyncio.sleep(0)
        before_the_disk = dict(line.sent)
        disk.set()
        async with asyncio.timeout(30):
            while not line.sent:
                await asyncio.sleep(0.01)
        return before_the_disk

    assert asyncio.run(order()) == {}
    assert line.sent["table-4/up/reply"]["changed"]


def test_a_bigger_room_is_given_longer_and_asks_its_tables_to_hush(hub, room, line):
    async def order_among(tables):
        while len(room.stations) < tables:
            await hub.admit("")
        line.status("1", "j")
        obeying = asyncio.create_task(room.stations["1"].obey(Order(Verb.RESET), None))
        await asyncio.sleep(0)
        obeying.cancel()
        return line.sent["table-1/down/order"]

    few, more = (asyncio.run(order_among(tables)) for tables in (1, 4))
    assert more["hush"] == pytest.approx(4 * few["hush"])
    assert more["by"] >= PATIENCE + more["hush"] > PATIENCE


def test_a_table_that_is_asked_to_hush_replies_at_once_and_reports_afterwards(room, line):
    async def play():
        station = room.add_table("1", "virtual")
        member = Member(room, station, Membership("hub", 1883, "1", "secret", ""))
        in_touch = asyncio.create_task(member.keep_in_touch())
        await asyncio.sleep(0)
        asked = time.monotonic()
        line.deliver("1", "order", id="o", verb="hold", game=station.game_id, by=1e18, hush=1)
        while "table-1/up/status" not in line.sent:
            await asyncio.sleep(0.01)
        assert time.monotonic() - asked >= 1 and next(iter(line.sent)) == "table-1/up/reply"
        in_touch.cancel()

    line.close = lambda: asyncio.sleep(0)
    asyncio.run(play())
