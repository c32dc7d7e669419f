"""Who may do what, asked of a server that each test starts on loopback."""

import asyncio
from pathlib import Path

import aiohttp
import pytest

from tests.rigs.server import Page, Server
from tests.rigs.trio import Trio
from tests.rigs.warm import WARM
from tracetable.views.web.pupils import whiteboard
from tracetable.views.web.pupils.table_page import parts_of
from tracetable.views.web.server import PAGES
from tracetable.views.web.shared.limits import RateLimit


@pytest.fixture
def as_a(data):
    def run(visit, teacher=False):
        async def visiting():
            async with server.client(teacher) as client:
                await visit(server, client)

        asyncio.run(visiting())

    with Server(data, command=WARM) as server:
        yield run


def test_every_teachers_route_needs_the_pin(as_a):
    async def visit(server, client):
        routes = [r for module in PAGES for r in module.routes if r.path.startswith("/teacher")]
        routes += whiteboard.activities_own_pages()
        assert len(routes) > 10
        for route in routes:
            path = route.path.partition("{")[0] + "save" * ("{" in route.path)
            assert (await client.request(route.method, server.address + path)).status == 401

    as_a(visit)


def test_pin_tries_are_limited(as_a):
    async def visit(server, client):
        tries = [{"pin": pin} for pin in ["x"] * 5 + [server.pin]]
        statuses = [(await client.post(f"{server.address}/sign-in", data=t)).status for t in tries]
        assert statuses == [401] * 5 + [429]

    as_a(visit)


def test_code_tries_are_limited(as_a):
    async def visit(server, client):
        statuses = [(await client.get(f"{server.address}/t/NO{n}")).status for n in range(25)]
        assert (statuses[0], statuses[-1]) == (404, 429)

    as_a(visit)


def test_an_allowance_comes_back_with_time():
    allowance = RateLimit(burst=2, seconds=10)
    assert [allowance.spend("a", now) for now in (0, 0, 0, 9, 10)] == [1, 1, 0, 0, 1]
    assert allowance.spend("b", 10)


def test_another_sites_host_or_origin_is_refused(as_a):
    async def visit(server, client):
        assert (await client.get(server.link(), headers={"Host": "other.example"})).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect(f"{server.address}/teacher/live", origin="http://other.example")

    as_a(visit, teacher=True)


def test_a_tables_link_gives_only_that_tables_own_buttons(as_a):
    async def visit(server, client):
        one, two = [await Page.open(client, server.link(n)) for n in (1, 2)]
        stale = one.turn
        assert (await one.tap("say white"))["ack"] == "accepted"
        assert (await one.send(turn=stale, press="say left"))["ack"] == "ignored"
        assert (await one.send(turn=two.turn, press="say white"))["ack"] == "ignored"
        for press in ("reset", "teacher", "restore", "nonsense", 7):
            assert (await one.tap(press))["ack"] == "ignored"
        assert (await two.tap("say white"))["ack"] == "accepted"

    as_a(visit)


@pytest.mark.parametrize(
    "messages", [["x" * 5000], ["[]"], ["{}"] * 300], ids=["big", "odd", "fast"]
)
def test_a_page_that_misbehaves_is_cut_off_and_the_table_plays_on(as_a, messages):
    async def visit(server, client):
        page = await Page.open(client, server.link())
        for message in messages:
            await page.socket.send_str(message)
        async with asyncio.timeout(30):
            assert len([m async for m in page.socket]) < 250
        assert (await (await Page.open(client, server.link())).tap("say white"))[
            "ack"
        ] == "accepted"

    as_a(visit)


def test_it_listens_on_loopback_until_it_is_shared(as_a):
    def listening(server):
        rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()]
        return [
            r[1][:8] for r in rows if r[1].endswith(f":{int(server.port):04X}") and r[3] == "0A"
        ]

    async def visit(server, client):
        page = await Page.open(client, f"{server.address}/teacher")
        assert listening(server) == ["0100007F"] and "virtual one" in server.said
        await page.send(do="share")
        assert listening(server) == ["00000000"] and server.settings["shared"]
        await page.send(do="unshare")
        assert listening(server) == ["0100007F"]

    as_a(visit, teacher=True)


def test_locking_ends_an_open_console(as_a):
    async def visit(server, client):
        page = await Page.open(client, f"{server.address}/teacher")
        await client.post(f"{server.address}/teacher/lock")
        async with asyncio.timeout(30):
            assert [m async for m in page.socket] == []

    as_a(visit, teacher=True)


@pytest.mark.parametrize("lesson", ["ant", "flowchart", "race-track"])
def test_a_pupils_page_is_the_same_whatever_the_right_answer_is(lesson):
    trio = Trio(lesson)
    for step in (1, 2, 3):
        question = trio.play_until(step=step).game.position.question
        honest, right = parts_of(trio.table), question.right
        for choice in question.choices:
            object.__setattr__(question, "right", choice)
            assert parts_of(trio.table) == honest
        object.__setattr__(question, "right", right)
