"""A teacher's name for something is never taken for one of ours."""

import re
from pathlib import Path

import pytest
from markupsafe import Markup

from tests.rigs.trio import Trio, right_line
from tracetable.language.language import ENGLISH
from tracetable.views.script.pipe import as_words
from tracetable.views.web.pupils.table_page import parts_of

NUMBERED = Path(__file__).with_name("numbered-boxes.toml").read_text()
CHART = """activity = "flowchart"
starts = [1, 5]
first = "{0}"
[boxes]
{0} = {{ test = "n < 4", yes = "{1}", no = "{2}" }}
{1} = {{ do = "n + 2", next = "{0}" }}
{2} = {{ do = "n - 1", next = "stop" }}
"""
PUZZLE = '''activity = "garden"
map = """\n.......\n.......\n.......\n-??F...\n.......\n.......\n.......\n"""
tray = ["{0}", "{1}"]
cars = [{{ id = "{2}", start = "A4", heading = "east" }}]
[plots]
{0} = {{ type = "lap-counter" }}
{1} = {{ type = "gate", laps = 1 }}
F = {{ type = "finish" }}
'''


def buttons(trio):
    html = parts_of(trio.table)["choices"]
    return [Markup(it).striptags() for it in re.findall("<button.*?</button>", html, re.DOTALL)]


def test_numbered_boxes_leave_the_number_buttons_alone():
    trio = Trio(NUMBERED)
    assert buttons(trio) == ["n < 4?", "n = n + 2", "n = n − 1", "stop"]
    assert buttons(trio.play_until(question="value")) == list("1234567")


def what_pupils_get(text):
    """All but the names themselves: words, the buttons' layout and icons, and places to tap."""
    trio = Trio(text)
    while trio.game.seat:
        parts = parts_of(trio.table)
        yield sorted(buttons(trio)), re.findall(r'class="\w+"|<svg', parts["choices"])
        yield parts["question"], parts["trace"], parts["summary"]
        yield sorted(re.findall(r'class="tap" data-press="[^"]*"([^>]*)', parts["board"]))
        yield sorted(re.findall(r"[^\s(),]+", as_words(trio.table, None, ENGLISH)))
        trio.press(right_line(trio.game))


@pytest.mark.parametrize(
    "names", ["1 2 3", "yes no done", "north left white", "pass go mend", "value log box"]
)
def test_boxes_may_have_any_names(names):
    plain = CHART.format("first", "second", "third")
    assert list(what_pupils_get(CHART.format(*names.split()))) == list(what_pupils_get(plain))


def test_tiles_and_cars_may_have_any_names():
    odd, plain = PUZZLE.format("1", "2", "finished"), PUZZLE.format("L", "G", "mine")
    assert list(what_pupils_get(odd)) == list(what_pupils_get(plain))
