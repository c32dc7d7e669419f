"""A hub with a real Mosquitto on loopback, and tables that are processes of their own."""

import asyncio
import csv
import io
import json
import os
import queue
import random
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.rigs.server import Page, Server
from tests.rigs.waiting import until
from tests.rigs.warm import WARM, Warm
from tracetable.classroom.network.broker import config_file
from tracetable.classroom.network.membership import join
from tracetable.classroom.network.messages import VERSION
from tracetable.store.journal import database
from tracetable.store.journal.games import load_place
from tracetable.store.journal.register import read_register
from tracetable.store.settings import load_settings
from tracetable.views.progress.answers import AnswerRows, csv_lines

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")


def lose_the_time():
    """As a Pi with no clock battery: each time it is asked, wall time is somewhere else."""
    time.time = lambda: random.uniform(0, 4e9)


WILD = Warm(lose_the_time)


def free_port():
    """One below those that Linux hands out, so that no connection takes it before it is used."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Broker:
    def __init__(self, data, port):
        self._command, self.port = [MOSQUITTO, "-c", config_file(data)], port
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stderr=subprocess.DEVNULL)
        until(self._listening)

    def _listening(self):
        assert self.process.poll() is None, f"Mosquitto ended at once: {self._command}"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()


def answers(data):
    """The export's rows, up to the time and the names, which are only labels."""
    with database.reading(data / database.NAME) as db:
        sheet = "".join(csv_lines(AnswerRows(db, load_settings(data).names)))
    heading, *rows = csv.reader(io.StringIO(sheet))
    return [row[: heading.index("time")] for row in rows]


def wire(**values):
    return json.dumps({"v": VERSION, **values}).encode()


def tap(table, *presses):
    async def tapping():
        async with table.client() as client:
            page = await Page.open(client, table.link())
            return [(await page.tap(press))["ack"] for press in presses]

    return asyncio.run(tapping())


def sitting_of(table):
    with database.reading(table.data / database.NAME) as db:
        return load_place(db, read_register(db).playing, "1")[0]


def register_of(server):
    with database.reading(server.data / database.NAME) as db:
        return read_register(db)


class School:
    def __init__(self, folder, command=WARM):
        self.folder, self.tables, port = folder, [], free_port()
        self._log = (folder / "hub.log").open("w")
        hub = folder / "hub", "--hub", "--broker-port", port
        self.hub = Server(*hub, command=command, stderr=self._log)
        self.broker = Broker(self.hub.data, port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in (*self.tables, self.hub, self.broker):
            process.kill()
        self._log.close()

    def post(self, **form):
        async def posting():
            async with self.hub.client(teacher=True) as client:
                return await (
                    await client.post(f"{self.hub.address}/teacher/tables", data=form)
                ).text()

        return asyncio.run(posting())

    def invite(self):
        return re.search(r"tracetable join (\S+) (\w+)", self.post(do="invite")).groups()

    def add_tables(self, count, command=WILD):
        address, code = self.invite()
        for _ in range(count):
            data = self.folder / f"pi-{len(self.tables) + 1}"
            join(data, address, code)
            self.tables.append(Server(data, "--tables", 1, "--profile", "virtual", command=command))
        self.until_all_are_reached()

    def console(self, act):
        async def acting():
            async with self.hub.client(teacher=True) as client:
                return await act(await Page.open(client, f"{self.hub.address}/teacher"))

        return asyncio.run(acting())

    def shows(self, part, text):
        self.console(lambda page: page.shows(part, text))

    def order(self, **order):
        """What the console reports of it."""

        async def give(page):
            assert (await page.send(**order))["ack"] == "done"

        self.console(give)
        return re.search("<b>(.*)</b>", self.parts()["report"])[1]

    def undo(self):
        return self.order(do="undo", order=register_of(self.hub).latest)

    def parts(self):
        async def look(page):
            return page.parts

        return self.console(look)

    def until_all_are_reached(self):
        """And each is in the hub's class."""

        async def watch(page):
            await page.until(lambda parts: "out of reach" not in "".join(parts.values()))

        self.console(watch)
        playing = register_of(self.hub).playing
        until(lambda: all(register_of(table).playing == playing for table in self.tables))

    def until_caught_up(self):
        def same():
            own = [row for table in self.tables for row in answers(table.data)]
            at_the_hub = sorted(answers(self.hub.data), key=lambda row: row[1])
            return own and at_the_hub == sorted(own, key=lambda row: row[1])

        until(same, 60)


class BareClient:
    """Any MQTT client, with whatever login it is given."""

    def __init__(self, port, user=None, password=None):
        self.heard, replies = queue.Queue(), queue.Queue()
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        if user:
            client.username_pw_set(user, password)
        client.on_connect = lambda *reply: replies.put(not reply[3].is_failure)
        client.on_subscribe = lambda *_: replies.put(True)
        client.on_message = lambda _, __, message: self.heard.put(message)
        client.connect("127.0.0.1", port)
        client.loop_start()
        self._replies, self.accepted = replies, replies.get(timeout=20)

    def subscribe(self, topic):
        self.client.subscribe(topic)
        self._replies.get(timeout=20)

    def publish(self, topic, payload, retain=False):
        self.client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(20)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()
