"""Nothing comes between a pupil and the lights: not at a press, and not at the start."""

import asyncio
import subprocess
import sys
from random import Random

import pytest

from tests.rigs.sample import SAMPLE, by_kind
from tests.rigs.trio import PUPIL_LINES, ROOT, Trio
from tracetable.device.buttons import PRESSES, push
from tracetable.device.lights.show import Show
from tracetable.device.loop import PanelLoop
from tracetable_hardware.panel import Button
from tracetable_hardware.virtual import VirtualPanel


def test_a_press_is_on_the_lights_before_any_other_watcher_hears_of_it(monkeypatch):
    trio, panel, clock, seen = Trio(), VirtualPanel(), [1.0], []
    monkeypatch.setattr("tracetable.device.loop.monotonic", lambda: clock[0])

    def look(_):
        seen.append(panel.frame)

    async def play():
        trio.table.watch(look)  # as the journal does, before there are lights
        lights = PanelLoop(panel, pytest.fail)
        lights.connect(trio.table, lamps=True)
        trio.table.watch(look)  # as a page does, afterwards
        before = panel.frame
        clock[0] += 5
        trio.press("pause")
        assert seen == [panel.frame] * 2 and panel.frame != before
        lights.close()

    asyncio.run(play())


def test_an_answers_frame_is_ready_before_the_press_and_is_sent_once(monkeypatch):
    trio, panel, sent = Trio(), VirtualPanel(), []
    monkeypatch.setattr("tracetable.device.loop.PRECOMPUTE_AFTER", 0)
    monkeypatch.setattr("tracetable.device.loop.monotonic", lambda: 1.0)
    trio.press("1 next")

    async def play():
        lights = PanelLoop(panel, pytest.fail)
        lights.connect(trio.table, lamps=True)
        await asyncio.sleep(0.001)
        panel.show = lambda frame: sent.append((frame, trio.table.sitting.answered))
        lights.press(Button.STEP_1, 1.0)
        assert [answered for _, answered in sent] == [False] and trio.table.sitting.answered
        lights.press(Button.NEXT_1, 1.0)  # it was ready too, but is out of turn now
        assert all(answered for _, answered in sent[1:])
        lights.close()

    asyncio.run(play())


@pytest.mark.parametrize("lessons", by_kind(SAMPLE).values(), ids=by_kind(SAMPLE))
def test_a_rehearsal_changes_nothing_and_gives_the_frame_that_the_press_brings(lessons):
    trio, dice, rehearsed = Trio(lessons[0].id), Random(0), 0
    show = Show(trio.table, 0)
    trio.table.watch(lambda change: show.changed(change, 0))
    for _ in range(150):
        seat = trio.game.seat or 1
        line = dice.choice([*PUPIL_LINES[:-1], *[f"{seat} step", f"{seat} next"] * 6])
        press = PRESSES[Button(line)]
        before = trio.game, [*trio.table.sitting.events], trio.table.sitting.turn, show.wanted(0.1)
        frame = show.frame_after(press)
        sitting = trio.table.sitting
        assert (trio.game, sitting.events, sitting.turn, show.wanted(0.1)) == before
        push(trio.table, press)
        assert frame in (None, show.wanted(0))
        rehearsed += frame is not None
    assert rehearsed > 10


AT_FIRST_LIGHT = """
import os, sys
from tests.rigs.pi import MockPi
from tracetable.cli import main

def written(*_):
    if any(map(any, pi.pixels())):
        print(*sys.modules, *opened, flush=True)
        os._exit(0)

opened = []
sys.addaudithook(lambda event, it: event == "open" and opened.append(str(it[0])[-4:]))
with MockPi() as pi:
    pi.on_write = written
    main(["run", "--profile", "standard", "--port", "0", "--hub"])
"""


def test_no_network_language_font_or_voice_is_loaded_before_an_english_tables_first_light():
    command = [sys.executable, "-c", AT_FIRST_LIGHT]
    loaded = set(subprocess.check_output(command, cwd=ROOT, text=True).split())
    assert "neopixel_spi" in loaded
    assert not loaded & {"aiohttp", "paho"}
    assert not loaded & {"babel", "bidi", "arabic_reshaper", "tracetable.device.voice"}
    assert not loaded & {"PIL", "font_source_sans_pro", "fontpkg_ibm_plex_sans_arabic"}
    assert "toml" in loaded and not [file for file in loaded if file.endswith((".po", ".ttf"))]
