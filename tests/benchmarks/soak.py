"""`scripts/bench soak [PRESSES [KILLS [SEED]]]`: wears a table out.

One `tracetable run` has a table on mock pins, one for browsers, and one behind the serial link.
Each gets seeded presses in bursts, and a model table in this process gets the same ones. Between
bursts there are resets, reconnections and kills. After each burst the journal must hold the
model's game. Each kill comes mid-burst, and the journal must then hold all that was acknowledged
and some first part of the rest.
"""

import asyncio
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.subjects import ratio, report
from tests.rigs.pico import MockPico
from tests.rigs.server import Page, Server
from tests.rigs.trio import PUPIL_LINES, Trio, as_buttons, right_line
from tests.rigs.usb import Usb
from tracetable.device.buttons import meaning
from tracetable.store.journal import database
from tracetable.store.journal.records import load_latest
from tracetable_hardware.panel import Button
from tracetable_hardware.profile import STANDARD_PINS

TABLES = {"1": "pins", "2": "serial", "3": "browser"}
# A Pico holds 64 presses, and a burst may overrun its length by one answer.
BURSTS = {"pins": 400, "serial": 45, "browser": 50}
LESSONS = ("ant", "flowchart", "build-a-car", "garden-19", "ant-shadows", "garden-22")
ON_MOCK_PINS = """
import sys, threading
from tests.rigs.pi import MockPi
from tests.rigs.usb import main

def press_as_told():
    for line in sys.stdin:
        for gpio in line.split():
            pi.press(int(gpio), bounces=1)

with MockPi() as pi:
    threading.Thread(target=press_as_told, daemon=True).start()
    main()
"""


def standing(sitting):
    return sitting.game, len(sitting.events)


class Model:
    """One table as it should be, with the script that takes `tracetable play` there."""

    def __init__(self, lesson, mode, chance, *, real_buttons):
        self.real_buttons = real_buttons
        self.trio, self.script, self._chance = Trio(lesson, mode), [], chance
        self.replay = f"tracetable play {lesson} --mode {mode} --json"
        # Two games can stand alike, so the changes of game are counted too.
        self.switches = 0
        self.trio.table.watchers.append(self._count)

    def _count(self, change):
        self.switches += change.switched

    def press(self, line):
        if self.real_buttons and line != "reset":
            line = str(meaning(Button(line), self.trio.table))
        self.script.append(line)
        self.trio.press(line)
        return standing(self.trio.table.sitting)

    def burst(self, length, *, teacher):
        """Good play with mashing mixed in. Gives each press and where it leaves the table."""
        chance, lines = self._chance, []
        while len(lines) < length:
            game, luck = self.trio.game, chance.random()
            if teacher and luck < (0.002 if game.seat else 0.05):
                wanted = ["teacher", *["1 step"] * chance.randrange(2), "teacher"]  # reset, restore
            elif luck < 0.4 or not game.seat:
                wanted = [chance.choice(PUPIL_LINES)]
            else:
                wanted = as_buttons(game, right_line(game))
            lines += [(line, self.press(line)) for line in wanted]
        return lines


class Soak:
    def __init__(self, folder, seed, pico):
        self.chance, self.pico, self.usb = random.Random(seed), pico, Usb(folder)
        lesson, mode = LESSONS[seed % len(LESSONS)], ("trace", "predict", "step")[seed // 2 % 3]
        self.models = {
            number: Model(lesson, mode, self.chance, real_buttons=way != "browser")
            for number, way in TABLES.items()
        }
        self.counts = dict.fromkeys([*BURSTS, "kills", "reconnections"], 0)
        self.usb.lists(pico)
        command = [sys.executable, "-c", ON_MOCK_PINS, self.usb.command[-1]]
        arguments = ["--tables", 3, "--lesson", lesson, "--mode", mode]
        self.server = Server(folder / "data", *arguments, command=command, stdin=subprocess.PIPE)
        self.server.arguments = arguments[:2]  # a restart must resume by itself
        for number, model in self.models.items():
            model.switches = self.switches(number)

    async def _until_the_pico_is(self, *, linked):
        async with self.server.client(teacher=True) as client:
            console = await Page.open(client, f"{self.server.address}/teacher")
            await console.until(
                lambda parts: "USB" in parts["table-2"] and ("absent" in parts["table-2"]) != linked
            )

    def switches(self, number):
        with database.reading(self.server.data / database.NAME) as db:
            count = "SELECT count(*) FROM records WHERE kind = 'current' AND desk = ?"
            return db.execute(count, [number]).fetchone()[0]

    def kept(self, number):
        with database.reading(self.server.data / database.NAME) as db:
            return load_latest(db, number)[0]

    async def burst(self, number, *, kill=False):
        way, model = TABLES[number], self.models[number]
        first = acknowledged = standing(model.trio.table.sitting)
        start = len(model.script)
        lines = model.burst(BURSTS[way], teacher=way != "browser" and not kill)
        async with self.server.client() as client:
            page = await Page.open(client, self.server.link(number))
            sent = lines[: self.chance.randrange(len(lines))] if kill else lines
            if way == "pins":
                gpios = (STANDARD_PINS[Button(line)] for line, _ in sent)
                print(*gpios, file=self.server.process.stdin, flush=True)
            for line, after in sent if way != "pins" else ():
                if way == "serial":
                    self.pico.press(line)
                else:
                    assert (await page.tap(line))["saved"]
                    acknowledged = after
            self.counts[way] += len(sent)
            if kill:
                await asyncio.sleep(self.chance.random() / 100)
                self._kill(number, start, [first, *(after for _, after in sent)], acknowledged)
                await self._until_the_pico_is(linked=True)
            else:
                await self._agree(number, page)
        self.pico.writes.clear()  # or this process would keep every frame

    async def _agree(self, number, page):
        """A pause and its end come last, so that presses which change nothing have been heard."""
        model, way, deadline = self.models[number], TABLES[number], time.monotonic() + 30
        for _ in range(2):
            wanted = model.press("pause")
            if way == "pins":
                print(STANDARD_PINS[Button.PAUSE], file=self.server.process.stdin, flush=True)
            elif way == "serial":
                self.pico.press("pause")
            else:
                await page.tap("pause")
        self.counts[way] += 2
        while True:
            reply = await page.send()
            at_the_move = reply["turn"].endswith(f"-{model.trio.table.sitting.moves}")
            in_the_game = reply["saved"] and at_the_move and self.switches(number) == model.switches
            if in_the_game and standing(self.kept(number)) == wanted:
                return
            assert time.monotonic() < deadline, f"table {number} is not where the model is"
            await asyncio.sleep(0.06)

    def _kill(self, number, start, stages, acknowledged):
        assert self.server.process.poll() is None, "it had crashed"
        self.server.kill()
        self.counts["kills"] += 1
        model, found = self.models[number], standing(self.kept(number))
        assert found in stages, f"table {number} came back somewhere else"
        reached = len(stages) - 1 - stages[::-1].index(found)
        assert acknowledged in stages[: reached + 1], f"table {number} lost an acknowledged press"
        for other, its in self.models.items():
            assert other == number or standing(self.kept(other)) == standing(its.trio.table.sitting)
        del model.script[start + reached :]
        with database.reading(self.server.data / database.NAME) as db:
            model.trio.table.sitting, model.trio.table.previous = load_latest(db, number)
        model.switches = self.switches(number)
        for its in self.models.values():
            its.trio.table.laying = None  # a restart closes the guide
        self.server.start()

    async def reset_from_the_console(self):
        async with self.server.client(teacher=True) as client:
            console = await Page.open(client, f"{self.server.address}/teacher")
            assert (await console.send(do="reset"))["saved"]
        for model in self.models.values():
            model.press("reset")

    async def reconnect(self):
        self.counts["reconnections"] += 1
        self.usb.lists()
        self.pico.unplug()
        await self._until_the_pico_is(linked=False)
        self.pico.plug_in()
        self.usb.lists(self.pico)
        await self._until_the_pico_is(linked=True)

    async def run(self, presses, kills):
        """The kills come in the first half, so that the second shows whether memory is flat."""
        memory = []
        await self._until_the_pico_is(linked=True)
        while (done := sum(self.counts[way] for way in BURSTS)) < presses:
            for number in TABLES:
                await self.burst(number)
            if self.chance.random() < 0.2:
                await self.reset_from_the_console()
            while self.counts["kills"] < min(kills, 2 * kills * done / presses + 1):
                await self.burst(self.chance.choice(list(TABLES)), kill=True)
            if self.counts["reconnections"] < kills * done / presses / 5:
                await self.reconnect()
            if self.counts["kills"] == kills:
                memory.append(psutil.Process(self.server.process.pid).memory_info().rss)
        quarter = max(1, len(memory) // 4)
        return ratio(median(memory[-quarter:]), median(memory[quarter : 2 * quarter] or memory))


def soak(folder, presses=1_000_000, kills=200, seed=2, scripts=Path("build/soak")):
    with MockPico() as pico:
        run = Soak(folder, int(seed), pico)
        try:
            growth = asyncio.run(run.run(int(presses), int(kills)))
        except BaseException:
            scripts.mkdir(parents=True, exist_ok=True)
            for number, model in run.models.items():
                file = scripts / f"{TABLES[number]}.txt"
                file.write_text("\n".join([f"# {model.replay} < {file}", *model.script, ""]))
            print(f"The scripts in {scripts} replay what each table was given.", file=sys.stderr)
            raise
        finally:
            run.server.kill()
    total = sum(run.counts[way] for way in BURSTS)
    return report({"presses": total, **run.counts, "memory_growth": growth}, {"memory_growth": 1.1})
