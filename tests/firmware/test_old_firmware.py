"""A Pico with version 1 of the link is recognised, and plays only once it has been flashed."""

import asyncio
import subprocess

import pytest

from tests.rigs.pico import MockPico
from tests.rigs.server import Page, Server
from tests.rigs.trio import ROOT
from tests.rigs.usb import Usb
from tests.rigs.waiting import until
from tracetable.store.journal import database
from tracetable.store.journal.games import load_place
from tracetable.store.journal.register import read_register
from tracetable_firmware import codec
from tracetable_firmware.link import Link
from tracetable_hardware.pico_link import HostLink

# Recorded from the firmware of 7a25d81, in session 5: its reply to HELLO, and a press of key 4.
HELLO = b"{AQAAAAUAAtPedw0=}"
GREETING, PRESS = b"{AgAAAAUAAWlk/z2swA==}", b"{BQAAAAUAAQQEatRn}"
# A code.py that answers each HELLO with the recording, changing only its session.
REPLAY = f"""
import time, usb_cdc
from tracetable_firmware import codec

port, decoder, unsent = usb_cdc.data, codec.Decoder(), b""
port.timeout = port.write_timeout = 0
recorded = codec.Decoder().feed({GREETING + PRESS!r})
while True:
    for asked, session, _, _ in decoder.feed(port.read(256) or b""):
        for kind, _, number, body in recorded if asked == codec.HELLO else ():
            unsent += codec.encode(kind, session, number, body)
    if unsent:
        unsent = unsent[port.write(unsent) or 0 :]
    time.sleep(0.002)
"""


@pytest.fixture
def usb(tmp_path):
    return Usb(tmp_path)


@pytest.fixture
def old_pico(usb):
    pico = MockPico()
    (pico.drive / "code.py").write_text(REPLAY)
    (pico.drive / "boot_out.txt").write_text("Adafruit CircuitPython 9.2.1; Raspberry Pi Pico")
    with pico:
        usb.lists(pico)
        yield pico


def run(usb, *arguments):
    return subprocess.run(
        [*usb.command, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=60
    )


def test_the_host_sends_old_firmware_only_hello_and_takes_no_press():
    host = HostLink(5, 0, pytest.fail, limit_ma=2000)
    host.relay([b"\0\xaf"])
    assert host.due(b"\1\2\3", 0) == HELLO
    assert host.receive(GREETING + PRESS, 0) == b""
    assert (host.ready, host.version) == (False, 1)
    assert host.due(b"\1\2\3", 1) == HELLO


@pytest.mark.parametrize("asked", [1, 2, 3])
def test_the_pico_greets_any_host_in_its_own_version(asked):
    reply = Link(b"id").step(codec.encode(codec.HELLO, 5, asked), 0)
    assert codec.Decoder().feed(reply) == [(codec.GREETING, 5, 2, b"id")]


def test_the_doctor_says_to_flash_and_then_passes_it(old_pico, usb, data):
    done = run(usb, "doctor", "--data", data)
    assert done.returncode == 1
    assert "older firmware" in done.stdout and "tracetable flash" in done.stdout
    assert run(usb, "flash", "--to", old_pico.drive).returncode == 0
    old_pico.restart()
    assert run(usb, "doctor", "--data", data).returncode == 0


def test_the_console_says_to_flash_and_then_it_plays_with_no_restart(old_pico, usb, data):
    async def watch(server):
        async with server.client(teacher=True) as client:
            console = await Page.open(client, f"{server.address}/teacher")
            await console.shows("notices", "older firmware")
            assert console.parts["notices"].count("tracetable flash") == 1
            assert server.settings["picos"] == {}

            assert run(usb, "flash", "--to", old_pico.drive).returncode == 0
            old_pico.unplug()
            old_pico.plug_in()
            usb.lists(old_pico)
            until(lambda: any(len(write) == 210 and any(write) for write in old_pico.writes))
            await console.until(lambda parts: "firmware" not in parts["notices"])

    def choice():
        with database.reading(data / database.NAME) as db:
            return load_place(db, read_register(db).playing, "1")[0].game.choice

    with Server(data, command=usb.warm) as server:
        asyncio.run(watch(server))
        old_pico.press("1 prev")
        until(lambda: choice() == "white")
