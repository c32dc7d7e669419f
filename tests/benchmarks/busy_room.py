"""All else that goes on in a room, by clients in a thread, for as long as a `with` lasts."""

import asyncio
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import aiohttp

from tests.benchmarks.subjects import DICE
from tests.rigs.server import Page
from tests.rigs.trio import Trio, right_line

TABLES = 10
BETWEEN_TAPS = 4  # seconds on average at each other table, which is twice a class's pace
PUZZLE = Path(__file__).with_name("hardest.toml").read_text()


class Room:
    def __init__(self, product, client, done):
        self._product, self._client, self._done = product, client, done
        self._teacher = f"{product.address}/teacher"

    def three_pages(self):
        return [self._watch(self._product.link(1)) for _ in range(3)]

    def everything(self):
        others = [self._play(self._product.link(n)) for n in range(2, TABLES + 1)]
        teacher = [self._watch(self._teacher), self._report(), self._check_puzzles()]
        return [*self.three_pages(), *others, *teacher]

    async def _fetch(self, link):
        async with self._client.get(link, raise_for_status=True) as reply:
            await reply.read()

    async def _watch(self, link):
        await self._fetch(link)
        page = await Page.open(self._client, link)
        async for _ in page.socket:
            self._done["pictures"] += 1
        raise AssertionError(f"{link} was closed")

    async def _play(self, link):
        page, trio = await Page.open(self._client, link), Trio(*self._product.game)
        while True:
            await asyncio.sleep(DICE.uniform(0, 2 * BETWEEN_TAPS))
            trio.press(line := right_line(trio.game) if trio.game.seat else "back")
            assert (await page.tap(line))["ack"] != "ignored"
            self._done["taps"] += 1

    async def _report(self):
        while True:
            await self._fetch(f"{self._teacher}/progress")
            self._done["reports"] += 1

    async def _check_puzzles(self):
        """Another, whenever the last has its verdict."""
        (lessons := self._product.data / "lessons").mkdir(exist_ok=True)
        for number in count():
            known = self._verdicts()
            (lessons / "hard.toml").write_text(f"# {number}\n{PUZZLE}")
            await self._fetch(f"{self._teacher}/lessons")
            await asyncio.sleep(1)
            while self._verdicts() <= known:
                self._done["seconds_solving"] += 1
                await asyncio.sleep(1)

    def _verdicts(self):
        return len([*self._product.data.glob("verdicts/*")])


@contextmanager
def meanwhile(product, what):
    """`what` is a method of Room. Gives a count of what was done."""
    done, over = Counter(), threading.Event()

    async def until_it_is_over():
        options = {"cookie_jar": aiohttp.CookieJar(unsafe=True)}
        async with aiohttp.ClientSession(headers={"Origin": product.address}, **options) as client:
            await client.post(f"{product.address}/sign-in", data={"pin": product.pin})
            async with asyncio.TaskGroup() as group:
                tasks = list(map(group.create_task, what(Room(product, client, done))))
                await asyncio.to_thread(over.wait)
                for task in tasks:
                    task.cancel()

    with ThreadPoolExecutor() as beside:
        clients = beside.submit(asyncio.run, until_it_is_over())
        try:
            yield done
        finally:
            over.set()
        clients.result()
