"""`tracetable run` on the real lgpio, gpiozero, Blinka and PureIO, down to the kernel."""

import subprocess
import sys

import pytest

from tests.benchmarks.subjects import BareScript, Product
from tests.rigs.kernel import BOARDS, KernelPi
from tests.rigs.server import Server
from tests.rigs.trio import Trio, tracetable
from tests.rigs.waiting import until
from tracetable.device.lights.paint import paint
from tracetable.store.journal import database
from tracetable.store.journal.games import load_place
from tracetable.store.journal.register import read_register
from tracetable_hardware.panel import CHOICE_STRIP, DARK, Button
from tracetable_hardware.power import levels

LISTENER = """
import sys
from tracetable_hardware.gpio import GpioPanel
from tracetable_hardware.profile import Profile

panel = GpioPanel(Profile())
panel.open(lambda button: print(button, flush=True))
print("open", flush=True)
sys.stdin.read()
panel.close()
"""


def kept_game(data):
    with database.reading(data / database.NAME) as db:
        return load_place(db, read_register(db).playing, "1")[0].game


def shows_the_choice_of(trio, pi):
    frame, level = paint(trio.table, trio.game.picture).rest, levels(pi.profile)
    strip = tuple(tuple(level[value] for value in frame[place]) for place in CHOICE_STRIP)
    return pi.lights()[CHOICE_STRIP.start : CHOICE_STRIP.stop] == strip


@pytest.mark.parametrize("model", BOARDS)
def test_each_model_plays_with_no_profile_and_comes_back_after_a_kill(model, data):
    trio = Trio("ant")

    def play(*lines):
        for line in lines:
            pi.tap(line, bounces=3)
            trio.press(line)
            until(lambda: kept_game(data) == trio.game and shows_the_choice_of(trio, pi))

    with KernelPi(model) as pi, Server(data, "--lesson", "ant", env=pi.environment) as server:
        play("1 prev", "1 step")
        pi.spike("teacher")
        pi.spike("teacher")
        play("2 next")
        server.kill()
        pi.tap("back")  # nobody is listening, so this must never count
        pi.writes.clear()
        server.start()
        until(lambda: shows_the_choice_of(trio, pi))
        play("2 step")
        server.process.terminate()
        assert server.process.wait() == 0
        until(lambda: pi.lights() == DARK)
        assert pi.claimed() == set(pi.profile.pins.values())  # SPI still has the data pin


@pytest.mark.parametrize("wakings", [0, 1], ids=["those alone", "and the first waking too"])
def test_the_buttons_work_though_lgpios_thread_missed_every_one_being_claimed(data, wakings):
    with KernelPi() as pi:
        late = {"LATE_FOR_CLAIMS": str(len(pi.profile.pins) + wakings)}
        with Server(data, env=pi.environment | late):
            pi.tap("pause")
            until(lambda: kept_game(data).paused, 10)


@pytest.fixture(scope="module")
def pi_5():
    with KernelPi("5") as pi:
        yield pi


@pytest.fixture
def heard(pi_5):
    """Gives the presses that an open panel has reported, before any rule of the game."""
    command, pipe = [sys.executable, "-c", LISTENER], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=pi_5.environment) as run:
        lines = (line.strip() for line in run.stdout)
        assert next(lines) == "open"

        def heard():
            pi_5.tap("pause")
            return list(iter(lines.__next__, "pause"))

        yield heard
    assert run.returncode == 0


def test_a_tap_counts_once_however_it_bounces_and_a_spike_never(pi_5, heard):
    buttons = [button for button in Button if button != "pause"]
    for button in buttons:
        pi_5.spike(button)
    assert heard() == []
    for button in buttons:
        pi_5.spike(button)
        pi_5.tap(button)
    assert heard() == buttons
    for bounce in (0.0001, 0.0009, 0.0011, 0.004, 0.015):  # on both sides of the filter
        pi_5.tap("back", bounces=3, bounce_seconds=bounce)
        assert heard() == ["back"], bounce
    pi_5.move("pass", True, 0.05, 50e-6, 0.05, 0.002, 0.05, 0.025)  # two flickers while it is held
    assert heard() == ["pass"]


def test_a_second_table_is_refused_the_pins_and_leaves_the_first_alone(pi_5, heard):
    done = tracetable("run", "--profile", "standard", "--port", "0", env=pi_5.environment)
    assert done.returncode == 1 and "another TraceTable" in done.stderr
    pi_5.tap("1 step")
    assert heard() == ["1 step"]


def test_the_doctor_reads_the_levels_of_the_wires(pi_5):
    pi_5.edge("2 step", down=True)
    done = tracetable("doctor", env=pi_5.environment)
    pi_5.edge("2 step", down=False)
    assert "step_2 on GPIO27 is stuck" in done.stdout and done.stdout.count("is stuck") == 1


def test_a_pi_5_whose_profile_names_neopixel_is_told_of_the_other_driver(pi_5, tmp_path):
    (profile := tmp_path / "named.toml").write_text('driver = "neopixel"')
    done = tracetable("run", "--profile", profile, "--port", "0", env=pi_5.environment)
    assert done.returncode == 1 and 'driver = "neopixel-spi"' in done.stderr


def test_the_benchmarks_time_right_frames_alone_on_both_sides_with_a_caption_fitted(data):
    with BareScript() as script, Product(data) as table:
        for subject in (script, table, table):
            subject.press()
        assert until(script.pi.caption) and until(table.pi.caption)
        table.time_a_press("2 next", "move", ((1, 2, 3),) * 70)
    assert [len(script.seconds["answer"]), script.wrong_frames] == [1, 0]
    assert [*map(len, table.seconds.values()), table.wrong_frames] == [1, 1, 1]
