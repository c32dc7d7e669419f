"""What a garden's board shows: its roads, its laid tiles, its cars and how they did."""

from xml.etree import ElementTree

from tests.rigs.trio import Trio
from tracetable.activities.common.drawing import board
from tracetable.activities.garden.buttons import buttons
from tracetable.language.language import ENGLISH


def laid(lesson, *tiles):
    trio = Trio(lesson)
    for tile in tiles:
        trio.say(tile)
    return trio


def drawn(trio, **how):
    return ElementTree.fromstring(board(ENGLISH, trio.game.lesson, trio.game.shown.state, **how))


def presses(trio, **how):
    return [it.get("data-press") for it in drawn(trio, **how).findall(".//*[@data-press]")]


def test_each_laid_tile_can_be_touched_to_change_it():
    assert presses(laid("garden-21", "S"), can_change=True) == ["change D5"]
    trio = laid("garden-21", "S", "R")
    assert presses(trio) == []
    assert presses(trio, can_change=True) == ["change D5", "change F5"]


def test_when_asked_which_tile_the_laid_ones_are_the_choices():
    trio = laid("garden-21", "-", "R")
    trio.press("change")
    state, question = trio.game.shown.state, trio.game.shown.question
    assert presses(trio, taps=question.choices, can_change=True) == ["say D5", "say F5"]
    notes = buttons(state, question).notes
    assert [ENGLISH.say(notes[it]) for it in question.choices] == [
        "road",
        "gate for red, others go south",
    ]
