"""Starts the processes that the benchmarks compare, and presses their buttons in turn."""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from statistics import median

import aiohttp
import psutil

from tests.rigs.server import Page
from tests.rigs.trio import ROOT, Trio, as_buttons, right_line
from tracetable_hardware.panel import Button
from tracetable_hardware.profile import STANDARD_PINS

DRIVERS = ("neopixel", "neopixel-spi")
PACE = 0.45  # seconds between one subject's presses: a quick child


class Subject:
    def __init__(self, *arguments, **env):
        command = [sys.executable, "-m", "tests.benchmarks.on_a_mock_pi", *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        start = time.perf_counter()
        self.process = subprocess.Popen(command, cwd=ROOT, env=os.environ | env, **pipes)
        self._read("lit")
        self.first_light = time.perf_counter() - start
        self.times, self.os = [], psutil.Process(self.process.pid)

    def _read(self, pattern):
        for line in self.process.stdout:
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"it ended before saying {pattern}")

    def press(self):
        print(self.next_pin(), file=self.process.stdin)
        self.times.append(float(self._read("took (.*)")[1]))

    def next_pin(self):
        return 17

    @property
    def median_us(self):
        return round(median(self.times) * 1e6)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


def baseline(driver):
    return Subject("baseline", driver)


class Product(Subject):
    """`tracetable run`, with its journal and pages, played by a trio that makes no mistake."""

    def __init__(self, data, driver, lesson="ant", **env):
        data.mkdir(exist_ok=True)
        (data / "profile.toml").write_text(f'driver = "{driver}"')
        run = ["run", "--data", data, "--lesson", lesson, "--port", 0, "--no-browser"]
        super().__init__("product", *run, **env)
        self.link = self._read(r"First table: (\S+)")[1]
        self._pins = self._lesson(lesson)

    def _lesson(self, lesson):
        while True:
            trio = Trio(lesson)
            while trio.game.seat:
                for line in as_buttons(trio.game, right_line(trio.game)):
                    trio.press(line)
                    yield STANDARD_PINS[Button(line)]
            yield from [STANDARD_PINS[Button.TEACHER]] * 2

    def next_pin(self):
        return next(self._pins)

    def be_watched(self, browsers):
        """By that many pages, each of which fetches the table and follows it live."""
        ready = threading.Event()

        async def follow(page):
            async for _ in page.socket:
                pass

        async def watch():
            async with aiohttp.ClientSession(
                headers={"Origin": self.link.split("/t/")[0]}
            ) as client:
                await (await client.get(self.link)).read()
                pages = [await Page.open(client, self.link) for _ in range(browsers)]
                ready.set()
                with suppress(aiohttp.ClientError):
                    await asyncio.gather(*map(follow, pages))

        threading.Thread(target=asyncio.run, args=[watch()], daemon=True).start()
        assert ready.wait(30)
        return self


def press_in_turn(subjects, presses):
    """So that whatever else the machine is doing falls on all of them alike."""
    time.sleep(1)
    for _ in range(presses):
        for subject in subjects:
            subject.press()
            time.sleep(max(0.01, PACE / len(subjects) - 0.06))


def report(figures, bars):
    """Prints the figures as a line of JSON. Gives whether each is within its bar."""
    missed = [name for name, bar in bars.items() if figures[name] > bar]
    print(json.dumps({**figures, "missed": missed}), flush=True)
    return not missed


def ratio(ours, theirs):
    return round(ours / theirs, 2)
