"""`scripts/bench class`: "reset all" at 10 and at 100 tables, beside bare paho clients.

The hub is this process. Tables are shared out over four others, as are the bare clients, and all
use the same Mosquitto. The two kinds of round take turns.
"""

import asyncio
import json
import logging
import multiprocessing
import socket
import sqlite3
import threading
import time
from contextlib import closing
from statistics import median

import psutil
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.benchmarks.subjects import report
from tests.rigs.school import Broker, free_port
from tracetable.classroom.network import broker
from tracetable.classroom.network.hub import Hub
from tracetable.classroom.network.member import Member
from tracetable.classroom.network.membership import Membership
from tracetable.classroom.orders import Order, Verb
from tracetable.classroom.room import Room
from tracetable.store.journal import database
from tracetable.store.journal.journal import Journal
from tracetable.store.library import Library
from tracetable.store.settings import load_settings
from tracetable_engine.demonstration import right_press

WORKERS, ROUNDS = 4, 9


def bare_client(port, user, topic, on_message):
    client, ready = Client(CallbackAPIVersion.VERSION2), threading.Event()
    client.username_pw_set(user, "bare")
    client.on_message, client.on_subscribe = on_message, lambda *_: ready.set()
    client.connect("127.0.0.1", port)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.subscribe(topic)
    client.loop_start()
    assert ready.wait(20)
    return client


def bare_table(folder, port, number):
    db = sqlite3.connect(folder / f"bare-{number}.sqlite3", check_same_thread=False)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rows (x)")

    def obey(client, _, message):
        with db:
            db.execute("INSERT INTO rows VALUES (?)", [message.payload])
        client.publish(f"bare/bare-{number}/up", b"done")

    return bare_client(port, f"bare-{number}", f"bare/bare-{number}/down", obey)


def worker(folder, port, logins, pipe):
    async def tables():
        library, rooms, tasks = Library(), [], []
        for login in logins:
            data = folder / login["number"]
            rooms.append(Room(library, Journal(data), load_settings(data)))
            membership = Membership("127.0.0.1", machine="", **login)
            member = Member(rooms[-1], rooms[-1].add_table("1", "virtual"), membership)
            tasks += [
                asyncio.create_task(member.keep_in_touch()),
                bare_table(folder, port, login["number"]),
            ]
        pipe.send("ready")
        while await asyncio.to_thread(pipe.recv):
            for table in (room.stations["1"].table for room in rooms):
                for _ in range(3):
                    table.press(right_press(table.game))
            pipe.send("played")

    asyncio.run(tables())


def record_ids(data):
    with database.reading(data / database.NAME) as db:
        return set(db.execute("SELECT journal, seq FROM records"))


async def measure(folder, count):
    port, data, me = free_port(), folder / "hub", psutil.Process()
    with closing(Journal(data)) as journal:
        room = Room(Library(), journal, load_settings(data))
        memory = me.memory_info().rss
        hub = Hub(room, port, shared=False)
        logins = [await hub.admit("") for _ in range(count)]
        folder_of_broker = broker.config_file(data).parent
        with (folder_of_broker / "passwords").open("a") as passwords:
            for name in ["hub", *range(1, count + 1)]:
                passwords.write(f"bare-{name}:{broker._hashed('bare')}\n")
        with (folder_of_broker / "rules").open("a") as rules:
            rules.write("\npattern readwrite bare/%u/+\nuser bare-hub\ntopic readwrite bare/#\n")
        mosquitto, spawn = Broker(data, port), multiprocessing.get_context("spawn")
        pipes = [spawn.Pipe() for _ in range(WORKERS)]
        workers = [
            spawn.Process(target=worker, args=(folder, port, logins[n::WORKERS], pipes[n][1]))
            for n in range(WORKERS)
        ]
        try:
            for process in workers:
                process.start()
            figures = await rounds(room, port, [ours for ours, _ in pipes], count)
            figures["hub_kb_a_table"] = round((me.memory_info().rss - memory) / count / 1024)
            for _ in range(50):
                theirs = set().union(*(record_ids(folder / login["number"]) for login in logins))
                if not (lost := len(theirs - record_ids(data))):
                    break
                await asyncio.sleep(0.1)
            return {"tables": count, "lost": lost, "records": len(theirs), **figures}
        finally:
            await hub.close()
            for process in (*workers, mosquitto):
                process.kill()


async def rounds(room, port, pipes, count):
    replies, ours, bare = threading.Semaphore(0), [], []
    bare_hub = bare_client(port, "bare-hub", "bare/+/up", lambda *_: replies.release())

    def bare_round():
        start = time.perf_counter()
        for number in range(1, count + 1):
            bare_hub.publish(f"bare/bare-{number}/down", b"reset")
        assert all(replies.acquire(timeout=20) for _ in range(count))
        return time.perf_counter() - start

    for pipe in pipes:
        await asyncio.to_thread(pipe.recv)
    async with asyncio.timeout(30):
        while any(station.absence for station in room.stations.values()):
            await asyncio.sleep(0.05)
    cpu = time.process_time()
    for _ in range(ROUNDS):
        for pipe in pipes:
            pipe.send("play")
            await asyncio.to_thread(pipe.recv)
        await asyncio.sleep(0.7)  # their records arrive meanwhile
        bare.append(await asyncio.to_thread(bare_round))
        start = time.perf_counter()
        await room.history.give(Order(Verb.RESET))
        ours.append(time.perf_counter() - start)
        assert len(room.history.outcome.changed) == count, room.history.outcome_in_words()
    bare_hub.disconnect()
    return {
        "reset_ms": round(median(ours) * 1000, 1),
        "bare_ms": round(median(bare) * 1000, 1),
        "reset_ratio": round(median(ours) / median(bare), 2),
        "hub_cpu_ms_a_table": round((time.process_time() - cpu) * 1000 / count, 1),
    }


def reset_all(folder):
    logging.disable(logging.WARNING)  # the hub starts before its broker, and would say so
    print(json.dumps(asyncio.run(measure(folder / "few", 10))), flush=True)
    return report(asyncio.run(measure(folder / "many", 100)), {"lost": 0, "reset_ratio": 3})
