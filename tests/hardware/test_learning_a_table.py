"""A table that was threaded wrongly is learned from its page, and then plays, with no restart."""

import asyncio
from dataclasses import replace

from tests.hardware.test_on_the_kernel import kept_game
from tests.hardware.test_two_processes import room_of
from tests.rigs.builder import Builder, CheckPage, bytes_of
from tests.rigs.kernel import KernelPi
from tests.rigs.server import Server
from tests.rigs.trio import Trio
from tests.rigs.waiting import until
from tracetable.device.lights.paint import paint
from tracetable.device.lights.scene import ROUND
from tracetable.device.lights.show import SLOW
from tracetable_hardware.chain import LAMPS, UNUSED, grid_chain
from tracetable_hardware.panel import Button
from tracetable_hardware.power import levels
from tracetable_hardware.profile import BUILT_IN

PLANNED = BUILT_IN["strings"]
_COLUMNS = grid_chain("G7", "columns")
# In columns from the far corner, with pixels left inside the box, the lamps from their wrong end,
# another maker's colours and two buttons' leads crossed.
AS_BUILT = replace(
    PLANNED,
    chain=(UNUSED, *_COLUMNS[:20], UNUSED, *_COLUMNS[20:], UNUSED, UNUSED, *LAMPS[::-1]),
    colour_order="BRG",
    pins={
        **PLANNED.pins,
        Button.STEP_1: PLANNED.pins[Button.PREV_1],
        Button.PREV_1: PLANNED.pins[Button.STEP_1],
    },
)


def shows_the_game_of(trio, pi):
    """Whether every place has the colour that the engine gives it, at some moment of its pulse."""
    scene, level = paint(trio.table, trio.game.picture), levels(PLANNED)
    frames = [scene.rest, *(scene.at(n * SLOW) for n in range(round(ROUND / SLOW)))]
    wanted = [[[level[value] for value in colour] for colour in frame] for frame in frames]
    lights = pi.lights()
    return all(list(light) in colours for light, *colours in zip(lights, *wanted, strict=True))


def test_the_ant_plays_through_a_string_that_was_threaded_wrongly_and_then_learned(data):
    data.mkdir(exist_ok=True)
    (data / "profile.toml").write_text('# Our first table\nbase = "strings"\n')
    trio = Trio("ant")

    def play(*lines):
        for line in lines:
            pi.tap(line)
            trio.press(line)
            until(lambda: kept_game(data) == trio.game and shows_the_game_of(trio, pi))

    async def learn():
        builder = Builder(AS_BUILT, lambda: bytes_of(pi.writes[-1].raw), pi.tap)
        async with server.client(teacher=True) as client:
            page = await CheckPage.open(client, f"{server.address}/teacher/build/1")
            await page.start(PLANNED)
            await page.go_through(builder)

    with KernelPi("zero", AS_BUILT) as pi:
        with Server(data, "--lesson", "ant", env=pi.environment) as server:
            assert not shows_the_game_of(trio, pi)
            asyncio.run(learn())
            assert kept_game(data) == trio.game  # none of the check's presses was played
            play("1 prev", "1 step", "2 next", "2 step")
        assert "# Our first table" in (data / "profile.toml").read_text()
        with Server(data, env=pi.environment):
            play("3 next")


def test_a_table_goes_back_to_its_game_when_the_page_closes_or_the_room_dies(data):
    trio = Trio("ant")

    async def borrow(end):
        async with server.client(teacher=True) as client:
            page = await CheckPage.open(client, f"{server.address}/teacher/build/1")
            await page.do("start")
            until(lambda: not shows_the_game_of(trio, pi))
            pi.tap("pause")
            end()
        until(lambda: shows_the_game_of(trio, pi))

    pi = KernelPi(profile=PLANNED)
    with pi, Server(data, "--lesson", "ant", "--profile", "strings", env=pi.environment) as server:
        for end, line in ((lambda: None, "1 prev"), (room_of(server).kill, "1 step")):
            asyncio.run(borrow(end))
            pi.tap(line)
            trio.press(line)
            until(lambda: kept_game(data) == trio.game)
    assert not (data / "profile.toml").exists()
