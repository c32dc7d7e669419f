"""A lesson as an editor sends it: its text, its drawing, and its faults in the editor's words."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tracetable.activities.drawing import board
from tracetable.language.language import ENGLISH
from tracetable.views.web import task_choices
from tracetable.views.web.editors import own_part
from tracetable_engine.activity import Activity, Json
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.notes import read_notes
from tracetable_engine.reading.faults import Fault, Refused
from tracetable_engine.reading.section import open_document
from tracetable_engine.reading.syntax import key_lines
from tracetable_engine.registry import ACTIVITIES
from tracetable_engine.tasks import read_program
from tracetable_engine.writing import rewritten, write_toml

SOURCE = "Your lesson"
REWORDINGS = task_choices.REWORDINGS | {
    r'"next" names (".*"), but no such lesson can be played\.': (
        r"It goes on to \1, which is not among the lessons. Choose another under “Next lesson”."
    ),
}


def read(text: str) -> Lesson:
    return read_lesson(text, "lesson", SOURCE)


@dataclass(frozen=True)
class Clicked:
    keys: Json  # as a lesson file has them
    text: str
    original: str  # the text that was opened, if any

    @classmethod
    def from_json(cls, body: bytes) -> "Clicked":
        try:
            keys = dict(json.loads(body))
            original = str(keys.pop("original", ""))
            return cls(keys, write_toml(keys), original)
        except (ValueError, TypeError, RecursionError):
            raise Refused(SOURCE, "the form could not be read. Reload the page.") from None

    @property
    def activity(self) -> str:
        return str(self.keys.get("activity"))

    def lesson(self) -> Lesson:
        lesson = read(self.text)
        with suppress(Refused):
            return rewritten(read(self.original), lesson)
        return lesson

    def sketch(self) -> Json:
        """As much as can be drawn in spite of its faults, since she clicks on it to mend them."""
        kind, traced = self.keys.get("task"), ACTIVITIES.get(self.activity)
        if not traced:
            return {}
        with suppress(Refused):
            setup = read_program(file := open_document(self.text, SOURCE), traced, kind)
            if file.sound:  # so the faults are in its task or its words
                return _drawn(traced, setup) | task_choices.choices(kind, traced, setup)
            if own_part(self.activity, "can_draw", lambda _: False)(setup):
                return _drawn(traced, setup)
        return {}

    def reworded(self, fault: Fault) -> str:
        message = fault.message
        for pattern, words in (REWORDINGS | own_part(self.activity, "REWORDINGS", {})).items():
            message = re.sub(pattern, words, message)
        if whereabouts := own_part(self.activity, "whereabouts"):
            message = whereabouts(message, self._keys_at(fault), self.text)
        return message

    def places(self, fault: Fault) -> list[str]:
        """What to mark: each cell, "name" and the tray in its words, and its key."""
        named = re.findall(r'\b([A-G][1-7]|tray)\b|"([^"]+)"', self.reworded(fault))
        return [*map("".join, named), *self._keys_at(fault)]

    def _keys_at(self, fault: Fault) -> list[str]:
        """Those on its line, such as `boxes.A` and `boxes.A.next`."""
        lines = key_lines(self.text, SOURCE) if fault.line else {}
        return [".".join(map(str, path)) for path, line in lines.items() if line == fault.line]


def drawn(lesson: Lesson) -> Json:
    """Her own program, even where pupils would start from a blank."""
    traced, setup = lesson.traced, lesson.setup
    return _drawn(traced, setup) | task_choices.choices(lesson.task and lesson.kind, traced, setup)


def _drawn(traced: Activity[Any, Any], setup: Any) -> Json:
    spots = own_part(traced.name, "spots", lambda _: {})
    plain = Lesson(traced, "", setup, read_notes(open_document("", SOURCE)), "", "", "")
    return {"picture": board(ENGLISH, plain, traced.start(setup)), "spots": spots(setup)}
