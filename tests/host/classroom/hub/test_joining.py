"""Joining a hub, and losing touch with it."""

import asyncio

import aiohttp

from tests.rigs.network import admit
from tracetable.classroom.network.messages import Records, TableStatus, pack, up
from tracetable.store.journal.records import Record
from tracetable.views.web.server import serving
from tracetable.views.web.teacher.cards import Cards

MINUTE = 60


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
