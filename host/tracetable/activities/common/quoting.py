"""What a lesson tells pupils, as messages. A translation lies over it, and never changes it."""

from typing import NamedTuple

from tracetable.language.messages import Text, quote
from tracetable_engine.lesson import Lesson


class Told(NamedTuple):
    title: Text
    story: Text
    hints: list[Text]
    discussion: list[Text]


def told(lesson: Lesson) -> Told:
    notes = lesson.notes

    def quoted(text: str) -> Text:
        own = lesson.translations.items()
        return quote(text, {code: its[text] for code, its in own if text in its})

    hints, discussion = map(quoted, notes.hints), map(quoted, notes.discussion)
    return Told(quoted(lesson.title), quoted(notes.story), list(hints), list(discussion))
