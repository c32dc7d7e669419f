"""The real firmware files, over a pty, to real pyserial."""

import os
import pty
import random
import select
import signal

import pytest

from tests.rigs.cable import WindowsSerial, rough_cable, run
from tests.rigs.pico import PROFILE, MockPico
from tests.rigs.server import Server, console_shows
from tests.rigs.trio import Trio, as_buttons, right_line
from tests.rigs.usb import PICO_DATA, Usb
from tests.rigs.waiting import until
from tracetable.device.lights import palette
from tracetable.store.journal import database
from tracetable.store.journal.games import load_place
from tracetable.store.journal.register import read_register
from tracetable_firmware.link import WAITING_LIGHT
from tracetable_hardware.panel import DARK, Button
from tracetable_hardware.pico import PicoPanel
from tracetable_hardware.power import levels


@pytest.fixture
def pico():
    with MockPico() as pico:
        yield pico


@pytest.fixture
def usb(tmp_path):
    return Usb(tmp_path)


@pytest.fixture
def two_tables(pico, usb, data):
    """The server, and a second Pico. It is plugged in after `pico`, so it is table 2."""
    with MockPico("pico-two") as other:
        usb.lists(pico)
        with Server(data, command=usb.warm) as server:
            until_lit(pico)
            usb.lists(pico, other)
            until_lit(other)
            yield server, other


def kept_game(data, number="1"):
    with database.reading(data / database.NAME) as db:
        return load_place(db, read_register(db).playing, number)[0].game


def until_lit(pico):
    pico.writes.clear()
    until(lambda: any(len(write) == 210 and any(write) for write in pico.writes))


@pytest.mark.parametrize(("lesson", "counted"), [("flowchart", 23), ("race-track", 1), ("ant", 0)])
def test_a_whole_lesson_over_a_rough_cable(pico, usb, data, lesson, counted):
    usb.lists(pico)
    pico.noise = rough_cable(random.Random(lesson))
    trio, lit = Trio(lesson), tuple(levels(PROFILE)[value] for value in palette.YELLOW)
    with Server(data, "--lesson", lesson, command=usb.warm):
        until_lit(pico)
        while trio.game.seat:
            for line in as_buttons(trio.game, right_line(trio.game)):
                trio.press(line)
                pico.press(line)
            until(lambda: kept_game(data) == trio.game)
        until(
            lambda: pico.lights()[:49].count(lit) == counted and all(map(any, pico.lights()[56:63]))
        )


@pytest.mark.parametrize("seed", range(2))
def test_noise_doubles_no_press_loses_none_and_garbles_no_frame(pico, seed):
    chance, heard, pressed = random.Random(seed), [], []
    pico.noise = rough_cable(chance)
    panel = PicoPanel(PROFILE, pico.port)
    panel.open(heard.append)
    until(lambda: panel.standing.board_id)
    sent = {WAITING_LIGHT, panel._wiring.wire(DARK)}
    for _ in range(40):
        frame = tuple(tuple(chance.randbytes(3)) for _ in DARK)
        sent.add(panel._wiring.wire(frame))
        panel.show(frame)
        for button in chance.choices(list(Button), k=5):
            pressed.append(button)
            pico.press(button)
        until(lambda: len(heard) >= len(pressed) and pico.writes[-1] == panel._wiring.wire(frame))  # noqa: B023
    panel.close()
    assert heard == pressed
    assert set(pico.writes) == sent


def test_unplugged_the_game_waits_and_on_any_port_it_goes_on(two_tables, pico, usb, data):
    server, other = two_tables
    pico.press("1 prev")
    until(lambda: kept_game(data).choice == "white")
    usb.lists()
    for each in (pico, other):
        each.unplug()
    console_shows(server, "table-1", "unplugged")
    for each in (other, pico):  # so that they change ports
        each.plug_in()
    usb.lists(other, pico)
    until_lit(pico)
    pico.press("1 step")
    until(lambda: kept_game(data).position.question.name == "turn")
    assert kept_game(data, "2").position.question.name == "colour"


def test_either_end_may_restart(pico, usb, data):
    usb.lists(pico)
    with Server(data, command=usb.command) as server:
        until_lit(pico)
        pico.restart()
        until_lit(pico)
        pico.press("1 prev")
        until(lambda: kept_game(data).choice == "white")
        server.kill()
        pico.press("1 next")  # nobody is listening, so this must never count
        until(lambda: pico.writes[-1] == WAITING_LIGHT)
        server.start()
        until_lit(pico)
        pico.press("1 step")
        until(lambda: kept_game(data).position.question.name == "turn")
        server.process.terminate()
        assert server.process.wait() == 0
        until(lambda: pico.writes[-1] == bytes(210))


def test_a_stalled_pico_holds_up_no_other_table(two_tables, pico, data):
    server, other = two_tables
    pico.process.send_signal(signal.SIGSTOP)
    console_shows(server, "table-1", "not answering")
    other.press("1 prev")
    until(lambda: kept_game(data, "2").choice == "white")
    pico.process.send_signal(signal.SIGCONT)
    until_lit(pico)


def test_no_other_serial_device_is_written_to(pico, usb, data):
    ours, theirs = pty.openpty()
    stranger = {"device": os.ttyname(theirs)}
    others = [
        stranger | PICO_DATA | {"pid": 0x8022},
        stranger | PICO_DATA | {"interface": "CircuitPython CDC control"},
        stranger | {"vid": None, "pid": None, "interface": None},
    ]
    usb.lists(pico, others=others)
    with Server(data, command=usb.warm):
        until_lit(pico)
    assert select.select([ours], [], [], 0)[0] == []


@pytest.mark.parametrize(("version", "age"), [(1, "older"), (3, "newer")])
def test_firmware_of_another_version_is_told_to_flash(pico, usb, data, version, age):
    codec = pico.drive / "lib/tracetable_firmware/codec.py"
    codec.write_text(codec.read_text().replace("VERSION = 2", f"VERSION = {version}"))
    pico.restart()
    usb.lists(pico)
    with Server(data, command=usb.warm) as server:
        console_shows(server, "notices", f"{age} firmware")
    done = run(usb, "doctor", "--profile", "pico")
    assert done.returncode == 1 and "tracetable flash" in done.stdout


def test_a_pico_that_was_asked_for_must_be_there(usb):
    for command in ("run", "doctor"):
        done = run(usb, command, "--profile", "pico")
        assert done.returncode == 1 and "No Pico" in done.stdout + done.stderr


def test_the_doctor_passes_a_sound_pico_and_finds_a_stuck_button(pico, usb):
    usb.lists(pico)
    assert run(usb, "doctor", "--profile", "pico").returncode == 0
    pico.edge("pass", True)
    done = run(usb, "doctor", "--profile", "pico")
    assert done.returncode == 1 and "pass" in done.stdout


def test_a_frame_waits_for_no_timeout_where_a_cancelled_read_is_forgotten(pico, monkeypatch):
    """As on Windows. Each press is answered while no read is pending."""
    monkeypatch.setattr("serial.Serial", WindowsSerial)
    monkeypatch.setattr("tracetable_hardware.pico.TICK", 60)
    panel, level = PicoPanel(PROFILE, pico.port), levels(PROFILE)
    frames = [((value, 0, 0),) * 70 for value in (255, 200, 150)]
    until(lambda: pico.writes)
    panel.open(lambda _: panel.show(frames.pop()))
    until(lambda: panel.standing.board_id)
    while frames:
        wanted = level[frames[-1][0][0]], 0, 0
        pico.press("back")
        until(lambda wanted=wanted: pico.lights()[0] == wanted, 20)
    monkeypatch.undo()  # or closing would wait for that timeout
    monkeypatch.delattr(WindowsSerial, "cancel_read")  # likewise, if it came between two reads
    panel.close()
