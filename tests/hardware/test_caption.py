"""The real luma, on a mock Pi and through the firmware, read back from the bytes on the bus."""

import queue
import random
import re
import threading
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from tests.rigs.pi import MockPi
from tests.rigs.pico import PROFILE, MockPico
from tests.rigs.waiting import until
from tracetable_hardware.display import BLANK, Display
from tracetable_hardware.i2c import PiBus
from tracetable_hardware.pico import PicoPanel
from tracetable_hardware.profile import OledChip
from tracetable_hardware.screen import Glow

FIRST, SECOND = (random.Random(seed).randbytes(len(BLANK)) for seed in (1, 2))


class Bench:
    def __init__(self, opened, behind, caption):
        self.told = queue.Queue()
        if behind == "pi":
            self.table = opened.enter_context(MockPi(caption))
            self.screen = self.owner = Display(caption, PiBus(), self.told.put)
            self.open = self.screen.open
        else:
            self.table = opened.enter_context(MockPico(controller=caption))
            profile = replace(PROFILE, caption=caption)
            self.owner = PicoPanel(profile, self.table.port, on_caption_trouble=self.told.put)
            self.screen, self.open = self.owner.screen, lambda: self.owner.open(pytest.fail)
        opened.enter_context(closing(self.owner))

    def show(self, dots, glow=Glow.BRIGHT):
        self.screen.show(lambda: dots, glow)

    def shows(self, dots, glow=Glow.BRIGHT):
        return until(lambda: (self.table.caption(), self.table.glow()) == (dots, glow))

    def next_told(self):
        return self.told.get(timeout=30)


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setattr("tracetable_hardware.display.AGAIN_EVERY", 0.1)
    with ExitStack() as opened:
        yield lambda behind, caption=OledChip.SSD1309: Bench(opened, behind, caption)


@pytest.mark.parametrize("behind", ["pi", "pico"])
@pytest.mark.parametrize("caption", OledChip)
def test_each_picture_and_glow_reaches_the_glass_and_closing_blanks_it(bench, behind, caption):
    bench = bench(behind, caption)
    bench.open()
    for dots, glow in ((FIRST, Glow.BRIGHT), (SECOND, Glow.BRIGHT), (SECOND, Glow.DIM)):
        bench.show(dots, glow)
        assert bench.shows(dots, glow)
    bench.show(SECOND, Glow.OFF)
    assert bench.shows(BLANK, Glow.OFF)
    bench.show(FIRST)
    assert bench.shows(FIRST)
    bench.owner.close()
    assert bench.shows(BLANK, Glow.OFF)
    assert list(bench.told.queue) == [None]


@pytest.mark.parametrize(
    ("behind", "state", "words"),
    [
        ("pi", "missing", "does not answer.*GPIO2.*caption = false"),
        ("pi", "stuck", "is stuck. Look for a short"),
        ("pico", "missing", "does not answer.*GP0.*caption = false"),
        ("pico", "stuck", "is stuck. Look for a short"),
        ("pico", "sticking", "does not answer"),
    ],
)
def test_trouble_is_told_once_and_the_caption_comes_back_by_itself(bench, behind, state, words):
    bench = bench(behind)
    bench.table.caption_is(state)
    bench.open()
    for _from_the_start_and_then_mid_lesson in range(2):
        assert re.search(words, bench.next_told())
        bench.show(SECOND)
        bench.show(FIRST)
        bench.table.caption_is("fitted")
        assert bench.next_told() is None
        assert bench.shows(FIRST)
        bench.table.caption_is(state)


def test_a_caption_that_stays_away_costs_one_notice_whatever_the_cause_becomes(bench):
    bench = bench("pi")
    bench.table.i2c_error = FileNotFoundError()
    bench.open()
    assert "I²C, which is off" in bench.next_told()
    bench.table.caption_is("missing")
    bench.table.i2c_error = None
    until(lambda: bench.table.i2c_tries > 3)
    assert bench.told.empty()


def test_a_user_outside_the_group_is_told_to_join_it(bench):
    bench = bench("pi")
    bench.table.i2c_error = PermissionError()
    bench.open()
    assert "usermod -aG i2c" in bench.next_told()


@pytest.mark.parametrize("behind", ["pi", "pico"])
@pytest.mark.parametrize("caption", OledChip)
def test_a_loss_of_power_that_no_write_noticed_is_mended_too(bench, behind, caption):
    bench = bench(behind, caption)
    bench.open()
    bench.show(FIRST)
    assert bench.shows(FIRST)
    bench.table.glass.lose_power()
    assert bench.shows(FIRST)


def test_only_the_latest_picture_is_drawn_and_not_on_the_callers_thread(bench):
    bench, drawn = bench("pi"), []
    bench.table.caption_is("stuck")
    bench.open()
    until(lambda: bench.table.i2c_tries)
    for n in range(100):
        bench.screen.show(lambda n=n: drawn.append((n, threading.get_ident())) or FIRST, Glow.DIM)
    bench.table.caption_is("fitted")
    assert bench.shows(FIRST, Glow.DIM)
    [(n, thread)] = drawn
    assert n == 99 and thread != threading.get_ident()


def test_a_picture_that_cannot_be_drawn_is_blank_and_the_next_is_shown(bench, caplog):
    bench = bench("pi")
    bench.open()
    bench.screen.show(lambda: 1 / 0, Glow.BRIGHT)
    assert bench.shows(BLANK) and "ZeroDivisionError" in caplog.text
    bench.show(FIRST)
    assert bench.shows(FIRST)
