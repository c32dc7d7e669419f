"""Each Pico is learned by itself, and is known again by its id."""

import asyncio
from dataclasses import replace

from tests.rigs.builder import Builder, CheckPage
from tests.rigs.pico import PROFILE, MockPico
from tests.rigs.server import Server
from tests.rigs.usb import Usb
from tests.rigs.waiting import until
from tracetable_hardware.chain import LAMPS, SQUARES, UNUSED, grid_chain

AS_BUILT = replace(PROFILE, chain=(UNUSED, *grid_chain("G7"), *LAMPS), colour_order="RGB")


def builder_at(pico, truth):
    return Builder(truth, lambda: pico.writes[-1] if pico.writes else b"", pico.press)


def lit_squares(pico, truth):
    lit = builder_at(pico, truth).sees()
    return {square: lit.get(square) for square in SQUARES}


def test_a_pico_is_learned_through_an_unplugging_and_its_neighbour_stays_as_it_was(tmp_path, data):
    usb = Usb(tmp_path)

    def replug():
        pico.unplug()
        pico.writes.clear()
        pico.plug_in()
        usb.lists(pico, neighbour)

    def shows_the_same_garden():
        ours, theirs = lit_squares(pico, AS_BUILT), lit_squares(neighbour, PROFILE)
        return len(pico.writes[-1:] and pico.writes[-1]) == 3 * 71 and ours == theirs

    async def learn():
        builder = builder_at(pico, AS_BUILT)
        async with server.client(teacher=True) as client:
            page = await CheckPage.open(client, f"{server.address}/teacher/build/1")
            await page.start(PROFILE)
            await page.go_through(builder, up_to="Pixel 3 ")
            replug()
            await page.shows("asked", "Carry on")
            await page.do("carry_on")
            assert page.question.startswith("Pixel 3 ")
            await page.go_through(builder)

    with MockPico() as pico, MockPico("pico-two") as neighbour:
        usb.lists(pico)
        with Server(data, "--lesson", "race-track", command=usb.warm) as server:
            until(lambda: server.settings["picos"])
            usb.lists(pico, neighbour)
            until(lambda: len(server.settings["picos"]) == 2)
            asyncio.run(learn())
            until(shows_the_same_garden)
            replug()
            until(shows_the_same_garden)
    assert [file.stem for file in data.rglob("*.toml")] == [b"pico-one".hex()]
