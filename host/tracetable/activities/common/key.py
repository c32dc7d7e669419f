"""The teacher's key as headings, rows and notes, for a terminal or for paper."""

from typing import NamedTuple

from tracetable_engine.activity import by_the_rules
from tracetable_engine.lesson import Lesson


class Key(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    notes: list[str]


def plain_key(lesson: Lesson) -> Key:
    """A row for each question."""
    activity = lesson.activity
    run = by_the_rules(activity.start(lesson.setup), activity.ask, activity.answer)
    rows = [[str(asked.step), asked.role, asked.name, str(asked.right)] for asked, _ in run]
    return Key(["step", "role", "question", "answer"], rows, [])
