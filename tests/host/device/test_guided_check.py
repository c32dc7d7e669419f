"""The guided check's steps and its saving, with no table: bytes go straight to a builder's eyes."""

import random
from dataclasses import replace
from itertools import cycle

import pytest

from tests.rigs.builder import Builder, wire_of
from tracetable.device.check.guessing import GRIDS, shown
from tracetable.device.check.guided import GuidedCheck
from tracetable.device.check.saving import save_profile
from tracetable.device.profiles import find_profile
from tracetable_hardware.chain import LAMPS, PLACES, SQUARES, UNUSED, grid_chain
from tracetable_hardware.layout import chain_indices
from tracetable_hardware.panel import Button
from tracetable_hardware.profile import BUILT_IN, COLOUR_ORDERS, STANDARD_PINS
from tracetable_hardware.profile_checks import faults

STANDARD, STRINGS = BUILT_IN["standard"], BUILT_IN["strings"]


def go_through(check, truth, up_to=None):
    """Return how many answers it took to say where the lights are."""
    builder = Builder(truth, lambda: wire_of(check.step), lambda b: check.hear({truth.pins[b]}))
    about_places = 0
    while (step := check.step) and not (up_to and step.question.startswith(up_to)):
        assert not faults(step.wiring) and len(check.answers) < 300
        about_places += not step.button and "What colour" not in step.question
        check.answer(builder.reply(step.question, step.picture))
    return about_places


def is_wired_as(learned, truth):
    wiring = [(chain_indices(it), it.colour_order, it.pins) for it in (learned, truth)]
    return wiring[0] == wiring[1] and not faults(learned)


def swapped(chain, one, other):
    return tuple({one: other, other: one}.get(place, place) for place in chain)


def with_one_more_hidden(chain, *places):
    return tuple(p for place in chain for p in ((UNUSED, place) if place in places else (place,)))


def test_a_table_that_is_as_planned_takes_two_looks():
    assert go_through(check := GuidedCheck(STRINGS), STRINGS) == 2
    assert check.learned == STRINGS


def test_every_straight_wiring_colour_order_and_order_of_buttons_is_learned():
    gpios = list(STANDARD_PINS.values())
    for n, (grid, order) in enumerate(zip(GRIDS, cycle([*COLOUR_ORDERS, "GRB"]))):
        pins = dict(zip(Button, gpios[n % 13 :] + gpios[: n % 13], strict=True))
        truth = replace(
            STANDARD, chain=grid + LAMPS, panel=GRIDS[grid], colour_order=order, pins=pins
        )
        assert go_through(check := GuidedCheck(STANDARD), truth) <= 25
        assert check.learned == truth


MISTHREADED = {
    "from the wrong end": STRINGS.chain[::-1],
    "two pixels swapped": swapped(STRINGS.chain, "C4", "D4"),
    "a pixel missed out, twice": with_one_more_hidden(STRINGS.chain, "D2", "choice-3"),
    "the first three hidden": (UNUSED,) * 3 + STRINGS.chain,
    "in columns": grid_chain("G7", "columns") + LAMPS,
    "every other pixel hidden": with_one_more_hidden(grid_chain(), *SQUARES) + LAMPS,
}


@pytest.mark.parametrize("how", MISTHREADED)
def test_a_string_that_is_mostly_regular_takes_few_answers(how):
    most = 40 if how == "every other pixel hidden" else 30
    truth = replace(STRINGS, chain=MISTHREADED[how])
    assert go_through(check := GuidedCheck(STRINGS), truth) <= most
    assert is_wired_as(check.learned, truth)


@pytest.mark.parametrize("seed", range(6))
def test_any_threading_at_all_is_learned(seed):
    chain = [*PLACES, *[UNUSED] * 30]
    random.Random(seed).shuffle(chain)
    truth = replace(STRINGS, chain=tuple(chain))
    assert go_through(check := GuidedCheck(STRINGS), truth) <= 110
    assert is_wired_as(check.learned, truth)


def test_lamps_and_buttons_are_found_to_be_missing_and_later_to_be_added():
    go_through(check := GuidedCheck(STANDARD), BUILT_IN["smallest"])
    assert check.learned == BUILT_IN["smallest"]
    go_through(check := GuidedCheck(check.learned), STANDARD)
    assert check.learned == STANDARD


@pytest.mark.parametrize("mend", ["take it back", "carry on"])
@pytest.mark.parametrize("wrong", ["F7", "A1", "seat-3", "hidden"])
def test_a_wrong_tap_does_not_last(wrong, mend):
    truth, check = replace(STRINGS, chain=grid_chain("G7") + LAMPS), GuidedCheck(STRINGS)
    go_through(check, truth, up_to="Pixel 1 ")
    asked = check.step
    check.answer(wrong)
    if mend == "take it back":
        check.take_back()
        assert check.step == asked
    go_through(check, truth)
    assert is_wired_as(check.learned, truth)


@pytest.mark.parametrize(
    ("pixels", "words"), [(0, "DIN"), (30, "after pixel 30, at B5"), (60, "lights choice-5")]
)
def test_a_broken_chain_is_reported(pixels, words):
    check = GuidedCheck(STANDARD)
    go_through(check, replace(STANDARD, chain=STANDARD.chain[:pixels]))
    assert words in check.fault and not check.learned


def test_a_slip_of_the_finger_is_asked_again_and_the_buttons_can_be_skipped():
    truth, check = replace(STANDARD, colour_order="RGB"), GuidedCheck(STANDARD)
    go_through(check, truth, up_to="Press seat 2")
    for pins, words in ((set(), "No press"), ({5, 6}, "More than one"), ({17}, "seat 1's STEP")):
        check.hear(pins)
        assert words in check.mishearing and check.step.button is Button.STEP_2
    check.answer("not fitted")
    assert check.step.button is Button.STEP_2
    check.answer("skip the buttons")
    assert check.learned == truth


OWN = """\
# Room 4's table, built by Sam
Base = "standard"
"First corner" = "A7"
budget_ma = 1200  # it has the big supply
"color order" = "GRB"  # said the seller

[pins]
step_1 = "GPIO4"  # 17 is burnt out
pause = 25
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_keeps_the_builders_keys_and_comments_and_the_old_file(tmp_path, encoding):
    (file := tmp_path / "ours.toml").write_text(OWN, encoding, newline="\r\n")
    old, before = file.read_bytes(), find_profile(str(file))
    pins = {button: pin for button, pin in before.pins.items() if button is not Button.PAUSE}
    learned = replace(before, chain=shown(STRINGS.chain), colour_order="RGB", pins=pins)
    assert save_profile(before, learned, file).read_bytes() == old
    assert find_profile(str(file)) == learned
    kept = [line for line in OWN.splitlines() if "#" in line or "Base" in line]
    assert all(line.replace("GRB", "RGB") in file.read_text() for line in kept)
    assert save_profile(learned, learned, file) is None


def test_a_first_profile_says_only_how_it_differs_from_the_built_in_one(tmp_path):
    save_profile(STRINGS, replace(STRINGS, colour_order="BRG"), file := tmp_path / "profile.toml")
    assert file.read_text().splitlines()[1:] == ['base = "strings"', 'colour_order = "BRG"']
