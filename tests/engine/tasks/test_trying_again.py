"""A program that has missed its goal is not predicted again until it has changed."""

import pytest

from tests.rigs.trio import LIBRARY, Trio
from tracetable_engine.tasks.mend import Mend

MENDS = [lesson.id for lesson in LIBRARY.all() if isinstance(lesson.task, Mend)]


@pytest.mark.parametrize("name", MENDS)
def test_a_mend_that_is_tried_unchanged_goes_straight_to_its_miss(name):
    trio = Trio(name, "think").play_until(question="mend")
    trio.say("mend", "try")
    assert trio.sees["question"] == "mend"


def test_so_does_a_make_and_a_change_is_predicted():
    trio = Trio("program-make-face", "think")
    trio.say("def pair(x, y):", "add", "light(x, y)", "add", "pair(2, 2)", "try")
    trio.play_until(question="mend").say("mend", "try")
    assert trio.sees["question"] == "mend"
    trio.say("mend", "add", "pair(2, 2)", "try")
    assert trio.sees["question"] == "outcome"
