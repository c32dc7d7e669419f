"""The practice on paper: a list to tick at the table, and what each task is."""

from tracetable.activities.common.key import Key
from tracetable.activities.common.sheet import Sheet
from tracetable.activities.practice.words import SIGNALS, TASKS
from tracetable.language.language import ENGLISH
from tracetable.language.messages import _
from tracetable_engine.lesson import Lesson
from tracetable_engine.practice import rules


def sheet(setup: None) -> Sheet:
    return Sheet(
        start=_("This one needs a table. Tick each step as you do it."),
        swap=_("Pass the cards on when the lights turn violet."),
        columns=[_("done")],
        lines=len(rules.TASKS),
    )


def key(lesson: Lesson) -> Key:
    said = [ENGLISH.say((TASKS | SIGNALS)[task]) for task in rules.TASKS]
    return Key(["step", "task"], [[str(step), task] for step, task in enumerate(said, 1)], [])
