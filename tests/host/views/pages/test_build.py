"""Build a table, in a browser: a Pico from its box to a table that has been learned."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.rigs.accessibility import assert_accessible
from tests.rigs.pico import MockPico, bootloader_at, drive_at, uf2
from tests.rigs.usb import Usb
from tracetable.device.pico_drives import State, pico_at
from tracetable.device.profiles import find_profile
from tracetable_hardware.profile import BUILT_IN


@pytest.fixture
def usb(tmp_path):
    return Usb(tmp_path)


@pytest.fixture
def command(usb):
    return usb.warm


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_new_pico_is_set_up_and_another_project_is_replaced_only_if_asked(console, usb, data):
    bootloader = bootloader_at(usb.drives / "RPI-RP2")
    expect(console.locator("#notices")).to_contain_text("A Pico needs setting up")
    console.get_by_role("link", name="Set up", exact=True).click()
    download = {
        "name": "cp.uf2",
        "mimeType": "text/plain",
        "buffer": uf2(blocks=600),
    }
    console.get_by_label("The download").set_input_files(download)
    press(console, "Put CircuitPython on it")
    expect(console.locator("#outcome")).to_contain_text("CircuitPython is copied")
    assert (bootloader / "circuitpython.uf2").read_bytes() == download["buffer"]

    shutil.rmtree(bootloader)
    drive = drive_at(usb.drives / "CIRCUITPY")
    (drive / "code.py").write_text("import robot")
    expect(console.locator("#drives")).to_contain_text("another project")
    assert_accessible(console)
    press(console, "Pixel strings through card")
    console.get_by_label("Replace that project").check()
    console.get_by_label("Its table has a caption").check()
    assert pico_at(drive).state is State.OTHER_PROJECT
    press(console, "Pixel strings through card")
    expect(console.locator("#outcome")).to_contain_text("before-tracetable-1")
    assert (drive / "before-tracetable-1/code.py").read_text() == "import robot"
    (own,) = data.glob("picos/*")
    assert own.stem == b"pico-one".hex()
    assert find_profile(str(own)) == replace(BUILT_IN["strings-pico"], caption="ssd1309")

    (drive / "boot.py").write_text("import usb_cdc")
    press(console, "Update it")
    expect(console.locator("#drives")).to_contain_text("It is set up")
    assert pico_at(drive).state is State.READY

    own.write_text(f'# mine\ncolour_order = "BGR"\n{own.read_text()}')
    for button, words, caption in (("SH1106", "an SH1106", "sh1106"), ("None", "no caption", None)):
        press(console, button)
        expect(console.locator("#outcome")).to_contain_text(words)
        wanted = replace(BUILT_IN["strings-pico"], colour_order="BGR", caption=caption)
        assert find_profile(str(own)) == wanted
        assert own.read_text().startswith("# mine")


def test_a_place_is_given_by_a_tap_or_a_key_and_can_be_taken_back(console, server, usb):
    asked = console.locator("#asked")

    def answer(name, then):
        press(console, name)
        expect(asked).to_contain_text(then)

    console.goto(f"{server.address}/teacher/build")
    expect(console.locator("#real_tables")).to_contain_text("No real table")
    with MockPico() as pico:
        usb.lists(pico)
        console.get_by_role("link", name="Check Table 1").click()
        answer("Start", "What colour")
        for n, colour in enumerate(("Green", "Red", "Blue"), 1):
            expect(asked).to_contain_text(f"Colour {n} of 3")
            press(console, colour)
        expect(console.get_by_role("img", name="A2: green")).to_be_visible()
        answer("No", "Pixel 1 is lit")
        assert_accessible(console)
        answer("Hidden", "Pixel 2 is lit")
        answer("north", "Pixel 3 is lit")
        answer("Take that back", "Pixel 2 is lit")
        console.get_by_role("button", name="G7").press("Enter")
        expect(console.locator("#places text")).to_have_text(["2"])
        console.reload()
        expect(asked).to_contain_text("back at its game")
        answer("Carry on", "Pixel 3 is lit")
