"""One suite for every Panel. A new kind of table adds a bench to BENCHES."""

import time
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from tests.rigs.pi import MockPi
from tests.rigs.pico import PROFILE as PICO
from tests.rigs.pico import MockPico
from tracetable_hardware.gpio import GpioPanel
from tracetable_hardware.layout import chain_indices
from tracetable_hardware.panel import DARK, OFF, Button
from tracetable_hardware.pico import PicoPanel
from tracetable_hardware.power import levels
from tracetable_hardware.profile import Driver, Profile
from tracetable_hardware.virtual import VirtualPanel

RAINBOW = tuple((255 - 3 * place, 40 + 3 * place, 97 * place % 256) for place in range(70))


@contextmanager
def virtual_bench():
    """A bench has a panel, press(button), lights() in frame order, and the levels it sends."""
    panel = VirtualPanel()
    yield SimpleNamespace(
        panel=panel, press=panel.press, lights=lambda: panel.frame, levels=range(256)
    )


@contextmanager
def gpio_bench(driver):
    profile = Profile(driver=driver)

    def lights():
        chain = pi.pixels()
        return tuple(chain[index] for index in chain_indices(profile))

    with MockPi() as pi:
        yield SimpleNamespace(
            panel=GpioPanel(profile),
            press=lambda button: pi.press(profile.pins[button]),
            lights=lights,
            levels=levels(profile),
        )


@contextmanager
def pico_bench():
    with MockPico() as pico:
        panel = PicoPanel(PICO, pico.port)
        yield SimpleNamespace(
            panel=panel, press=pico.press, lights=pico.lights, levels=levels(PICO)
        )


BENCHES = {
    "pico": pico_bench,
    "virtual": virtual_bench,
    "gpio-neopixel": partial(gpio_bench, Driver.NEOPIXEL),
    "gpio-spi": partial(gpio_bench, Driver.SPI),
}


@pytest.fixture(params=BENCHES)
def bench(request, presses):
    with BENCHES[request.param]() as bench:
        bench.panel.open(presses.append)
        assert_shows(bench, DARK)  # a Pico takes a moment to answer
        yield bench
        bench.panel.close()


def assert_soon(read, expected):
    deadline = time.monotonic() + 5
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.005)
    assert read() == expected


def assert_shows(bench, frame):
    assert_soon(bench.lights, tuple(tuple(bench.levels[v] for v in colour) for colour in frame))


def test_a_table_opens_dark_and_unpressed(bench, presses):
    assert_shows(bench, DARK)
    assert presses == []


def test_every_button_is_reported_once_and_in_order(bench, presses):
    for button in Button:
        bench.press(button)
    assert_soon(presses.copy, list(Button))


def test_one_button_pressed_again_and_again(bench, presses):
    for _ in range(30):
        bench.press(Button.STEP_2)
    assert_soon(presses.copy, [Button.STEP_2] * 30)


def test_a_frame_is_shown(bench):
    bench.panel.show(RAINBOW)
    assert_shows(bench, RAINBOW)


def test_each_place_lights_alone_and_goes_out_again(bench):
    for place in range(70):
        frame = tuple((255, 128, 0) if other == place else OFF for other in range(70))
        bench.panel.show(frame)
        assert_shows(bench, frame)


def test_the_last_of_many_frames_stays(bench):
    for frame in [RAINBOW, DARK] * 10 + [RAINBOW[::-1]]:
        bench.panel.show(frame)
    assert_shows(bench, RAINBOW[::-1])


def test_closing_puts_the_lights_out_and_can_be_repeated(bench):
    bench.panel.show(RAINBOW)
    assert_shows(bench, RAINBOW)
    bench.panel.close()
    bench.panel.close()
    assert_shows(bench, DARK)


def test_a_closed_table_ignores_frames_and_presses(bench, presses):
    bench.panel.close()
    bench.panel.show(RAINBOW)
    bench.press(Button.TEACHER)
    assert_shows(bench, DARK)
    assert presses == []


def test_a_table_can_be_opened_again(bench, presses):
    bench.panel.show(RAINBOW)
    bench.panel.close()
    bench.panel.open(presses.append)
    bench.panel.show(RAINBOW)
    assert_shows(bench, RAINBOW)
    bench.press(Button.BACK)
    assert_soon(presses.copy, [Button.BACK])
