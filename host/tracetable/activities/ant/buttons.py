"""The ant walk's answer buttons."""

from tracetable.activities.common.buttons import COMPASS, Buttons
from tracetable.activities.common.part import Part
from tracetable_engine.activity import Question
from tracetable_engine.ant.rules import COLOURS, Ant

SQUARES = Buttons(icons={colour: Part("ant", "square", (colour,)) for colour in COLOURS})
BUTTONS = {"colour": SQUARES, "heading": COMPASS, "becomes": SQUARES}


def buttons(ant: Ant, question: Question) -> Buttons:
    return BUTTONS.get(question.name, Buttons())
