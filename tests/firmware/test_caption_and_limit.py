"""The caption's relay and the power limit."""

import asyncio
import random
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rigs.cable import rough_cable, run
from tests.rigs.pico import PROFILE, MockPico
from tests.rigs.server import Page, Server
from tests.rigs.usb import Usb
from tests.rigs.waiting import until
from tracetable_firmware import codec
from tracetable_firmware.link import Link
from tracetable_firmware.relay import DISPLAY_OFF
from tracetable_hardware.display import BLANK
from tracetable_hardware.panel import DARK, Button
from tracetable_hardware.pico import PicoPanel
from tracetable_hardware.pico_link import HostLink
from tracetable_hardware.power import milliamps
from tracetable_hardware.profile import OledChip
from tracetable_hardware.screen import Glow

CAPTIONED = replace(PROFILE, caption=OledChip.SSD1309)
WHITE = b"\xff" * 210


def profile_file(tmp_path, text):
    (tmp_path / "mine.toml").write_text(f'base = "pico"\n{text}')
    return tmp_path / "mine.toml"


def drawn(wire):
    return milliamps(wire[n : n + 3] for n in range(0, len(wire), 3))


def test_a_raised_limit_is_still_a_limit_and_ends_with_its_session():
    pico, hello = Link(b"id"), codec.encode(codec.HELLO, 5, 2)
    pico.step(hello + codec.encode(codec.LIMIT, 5, 900) + codec.encode(codec.SHOW, 5, 1, WHITE), 0)
    assert 880 < drawn(pico.pixels) <= 900
    pico.step(codec.encode(codec.HELLO, 6, 2) + codec.encode(codec.SHOW, 6, 1, WHITE), 0)
    assert 380 < drawn(pico.pixels) <= 400


@given(st.lists(st.sampled_from(["lose up", "lose down", "keep", "echo"]), max_size=60))
def test_each_write_is_made_once_and_in_order_and_no_frame_comes_before_the_limit(mishaps):
    writes, made, ups, downs = [bytes([n]) * 33 for n in range(13)], [], [b""], []
    pico, host = Link(b"id"), HostLink(5, 0, pytest.fail, limit_ma=5000)
    host.relay(writes)
    for tick, mishap in enumerate([*mishaps, *["keep"] * 20]):
        host.receive({"lose up": b"", "echo": b"".join(ups)}.get(mishap, ups[-1]), tick)
        downs.append(host.due(WHITE, tick))
        down = {"lose down": b"", "echo": b"".join(downs)}.get(mishap, downs[-1])
        ups.append(pico.step(down, 1))
        if pico.relay.waiting:
            made.append(pico.relay.waiting[0])
            ups[-1] += pico.wrote(codec.WRITTEN)
        assert len(pico.pixels) != len(WHITE) or pico.pixels == WHITE
    assert (made, host.relayed, pico.pixels) == (writes, codec.WRITTEN, WHITE)


def test_silence_switches_a_caption_off_and_leaves_the_pins_of_a_table_without_one_alone():
    for relayed, left in ((b"", []), (codec.encode(codec.RELAY, 5, 1, b"\1\0"), [DISPLAY_OFF])):
        pico = Link(b"id")
        pico.step(codec.encode(codec.HELLO, 5, 2) + relayed, 0)
        pico.step(b"", 3000)
        assert pico.relay.waiting == left


def test_a_frame_goes_out_between_the_writes_of_one_piece():
    piece = codec.pieces_of([b"\x40" + bytes(32)] * 5)[0]
    opening = codec.encode(codec.HELLO, 5, 2) + codec.encode(codec.RELAY, 5, 1, piece)
    # The firmware reads 256 bytes each time round, so the frame comes two rounds after the piece.
    sent = opening + b" " * 512 + codec.encode(codec.SHOW, 5, 1, b"\1\1\1")
    with MockPico() as pico:
        pico.noise = lambda data: [sent] if data == b"go" else []
        with open(pico.port, "wb", 0) as port:  # noqa: PTH123
            port.write(b"go")
        until(lambda: pico.order.count("caption") >= 5)
        assert pico.writes[1] == b"\1\1\1"
        assert pico.order[:7] == ["lights", "caption", "caption", "lights", *["caption"] * 3]


@pytest.mark.parametrize("caption", OledChip)
def test_a_rough_cable_and_a_restart_garble_no_picture(caption):
    chance = random.Random(caption)
    with MockPico(controller=caption) as pico:
        pico.noise = rough_cable(chance)
        with closing(PicoPanel(replace(PROFILE, caption=caption), pico.port)) as panel:
            panel.open(pytest.fail)
            for turn in range(4):
                dots = chance.randbytes(len(BLANK))
                panel.screen.show(lambda dots=dots: dots, Glow.BRIGHT)
                if turn == 2:
                    pico.restart()
                assert until(lambda dots=dots: pico.caption() == dots)


@pytest.mark.parametrize("state", ["missing", "stuck", "sticking"])
def test_lights_and_presses_go_on_beside_a_caption_in_trouble(state):
    heard, told = [], []
    with MockPico() as pico:
        pico.caption_is(state)
        with closing(PicoPanel(CAPTIONED, pico.port, on_caption_trouble=told.append)) as panel:
            panel.open(heard.append)
            until(lambda: told)
            for n, button in enumerate(Button):
                frame = (*DARK[:n], (255, 255, 255), *DARK[n + 1 :])
                panel.screen.show(lambda n=n: bytes([n]) * len(BLANK), Glow.BRIGHT)
                panel.show(frame)
                pico.press(button)
                until(lambda n=n: any(pico.lights()[n]) and len(heard) > n)
    assert heard == list(Button) and len(told) == 1


def test_a_missing_caption_is_one_notice_that_goes_when_it_is_back_or_the_pico_goes(tmp_path, data):
    usb, profile = Usb(tmp_path), profile_file(tmp_path, 'caption = "ssd1309"')

    async def watch(server, pico):
        async with server.client(teacher=True) as client:
            console = await Page.open(client, f"{server.address}/teacher")
            for mend in (lambda: pico.caption_is("fitted"), lambda: (usb.lists(), pico.unplug())):
                pico.caption_is("missing")
                await console.shows("notices", "The caption")
                assert console.parts["notices"].count("does not answer") == 1
                mend()
                await console.until(lambda parts: "caption" not in parts["notices"])

    with MockPico() as pico:
        usb.lists(pico)
        assert "The caption answers" in run(usb, "doctor", "--profile", profile).stdout
        pico.caption_is("missing")
        done = run(usb, "doctor", "--profile", profile)
        assert done.returncode == 1 and "SDA to GP0" in done.stdout
        with Server(data, "--profile", profile, command=usb.warm) as server:
            asyncio.run(watch(server, pico))
