"""How Make is shown, beyond what it shares with Mend in `bench.py`."""

from collections import Counter
from dataclasses import replace
from typing import Any

from tracetable.activities.common.paper import MORE_LINES, Sheet
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.tabletop import Face, ListEntry, Piece
from tracetable.activities.tasks.bench import TRY_IT, BenchTabletop, BenchWords, status
from tracetable.activities.tasks.wrapping import wrap
from tracetable.language.messages import Text, _, ngettext, sentences
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.make import Make

MAKING = _("Take turns to add to it. Then predict what it will do.")
KEY_NOTE = "The key is of one example. Each trio’s own will differ, and the table checks it."
LINES_TO_MAKE = 20  # whatever the example's length


def present_make(own: Presentation) -> Presentation:
    words = MakeWords(own)
    wrapped = wrap(own, words, MakeTabletop(own), lambda *_: KEY_NOTE, _sheet)
    return replace(wrapped, buttons=words.buttons, status=status)


def _blank(lesson: Lesson) -> Any:
    """The program that the trio starts from. `lesson.setup` is the teacher's hidden example."""
    return lesson.activity.start(lesson.setup).draft


class MakeWords(BenchWords):
    def closing(self, setup: Any) -> Text:
        return _("How does yours work?")

    def _part_label(self, draft: Any, part: str) -> Text:
        return self._own.workshop.tools[part]


class MakeTabletop(BenchTabletop):
    def fixed(self, lesson: Lesson) -> list[Piece]:
        own = self._own.tabletop
        return [piece for piece in super().fixed(lesson) if not own.is_built_on(piece)]

    def tip(self, setup: Any) -> Text:
        return sentences([super().tip(setup), _("At the end, pass sets a challenge.")])

    def needs(self, lesson: Lesson) -> Counter[Face]:
        return super().needs(lesson) | Counter(self._own.tabletop.materials(_blank(lesson)))

    def _changes(self, lesson: Lesson) -> list[ListEntry]:
        assert isinstance(lesson.task, Make)
        blank, least = _blank(lesson), lesson.task.least
        tools = [
            self._own.tabletop.tool(blank, tool)._replace(name=name)
            for tool, name in self._own.workshop.tools.items()
        ]
        when = ngettext("After {count} change.", "After {count} changes.", least)
        return [*tools, ListEntry(TRY_IT, how=when if least > 1 else "")]


def _sheet(own: Presentation, lesson: Lesson) -> Sheet:
    blank = _blank(lesson)
    plain = own.sheet(blank)
    return replace(
        plain,
        start=sentences([plain.start, own.workshop.on_paper, MAKING]),
        writing=sentences([plain.writing, "" if plain.lines else MORE_LINES]),
        lines=plain.lines or LINES_TO_MAKE,
        tray=own.workshop.tray(blank, None),
    )
