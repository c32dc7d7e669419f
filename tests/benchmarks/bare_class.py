"""The baseline for a class: bare paho clients that each commit one SQLite row, and reply."""

import socket
import sqlite3
import threading
import time

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

PASSWORD = "bare"
RULES = "\npattern readwrite bare/%u/+\nuser bare-hub\ntopic readwrite bare/#\n"


def client(port, user, topic, on_message):
    client, ready = Client(CallbackAPIVersion.VERSION2), threading.Event()
    client.username_pw_set(user, PASSWORD)
    client.on_message, client.on_subscribe = on_message, lambda *_: ready.set()
    client.connect("127.0.0.1", port, keepalive=3600)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.subscribe(topic)
    client.loop_start()
    assert ready.wait(60)
    return client


def table(folder, port, number):
    db = sqlite3.connect(folder / f"bare-{number}.sqlite3", check_same_thread=False)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rows (x)")

    def obey(client, _, message):
        with db:
            db.execute("INSERT INTO rows VALUES (?)", [message.payload])
        client.publish(f"bare/bare-{number}/up", b"done")

    return client(port, f"bare-{number}", f"bare/bare-{number}/down", obey)


def tables(pipe, folder, port, numbers):
    clients = [table(folder, port, number) for number in numbers]
    pipe.send(len(clients))
    pipe.recv()


def hub(pipe, port, numbers):
    """Resets them all whenever it is asked, and gives the seconds that it took."""
    replies = threading.Semaphore(0)
    sender = client(port, "bare-hub", "bare/+/up", lambda *_: replies.release())
    pipe.send("ready")
    while pipe.recv():
        start = time.perf_counter()
        for number in numbers:
            sender.publish(f"bare/bare-{number}/down", b"reset")
        assert all(replies.acquire(timeout=20) for _ in numbers)
        pipe.send(time.perf_counter() - start)
