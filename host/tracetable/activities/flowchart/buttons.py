"""A flowchart's answer buttons."""

from tracetable.activities.common.buttons import NUMBERS, Buttons
from tracetable_engine.activity import Question
from tracetable_engine.flowchart.rules import Run


def buttons(run: Run, question: Question) -> Buttons:
    return NUMBERS if question.name == "value" else Buttons()
