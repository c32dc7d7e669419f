"""How the host shows an activity. Each folder's `__init__.py` has one, called PRESENTATION.

Every part has a plain stand-in, so an activity can be played and printed before it has any.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tracetable.activities.common.buttons import Buttons
from tracetable.activities.common.concepts import Concept
from tracetable.activities.common.key import Key, plain_key
from tracetable.activities.common.pictures import Pictures
from tracetable.activities.common.sheet import Sheet
from tracetable.activities.common.tabletop import Tabletop
from tracetable.activities.common.words import Words
from tracetable.activities.common.workshop import WorkshopWords
from tracetable.language.messages import Text
from tracetable_engine.activity import Json, Question
from tracetable_engine.board import Cell
from tracetable_engine.lesson import Lesson


class Slip(NamedTuple):
    """For the teacher: a wrong rule that the engine can spot, and a question to ask about it."""

    rule: str
    ask: str


class Page(NamedTuple):
    """One more page for the whiteboard, from the folder's `NAME.html` and `NAME.js`."""

    link: str
    values: Callable[[], Json]


@dataclass(frozen=True)
class Presentation:
    words: Words[Any, Any] = field(default_factory=Words)
    tabletop: Tabletop[Any, Any] = field(default_factory=Tabletop)
    workshop: WorkshopWords[Any, Any] = field(default_factory=WorkshopWords)
    pictures: Pictures = field(default_factory=Pictures)
    slips: Mapping[str, Slip] = field(default_factory=dict)
    concepts: Mapping[str, Concept] = field(default_factory=dict)  # of the questions to count
    drawing: Mapping[str, object] = field(default_factory=dict)  # for the folder's `board.svg`
    buttons: Callable[[Any, Question], Buttons] = lambda *_: Buttons()
    key: Callable[[Lesson], Key] = plain_key
    sheet: Callable[[Any], Sheet] = lambda _: Sheet()
    task_sheet: Callable[[Lesson], Sheet] | None = None  # in its place
    glyphs: Callable[[Any], Mapping[Cell, Text]] = lambda _: {}  # the board, on a terminal
    legend: Callable[[Any], Sequence[Text]] = lambda _: ()  # beside it, in place of the rule
    pages: Mapping[str, Page] = field(default_factory=dict)
    menu_light: tuple[int, int, int] = (0, 110, 40)  # its lessons' colour in the teacher's menu

    def sheet_for(self, lesson: Lesson) -> Sheet:
        return self.task_sheet(lesson) if self.task_sheet else self.sheet(lesson.setup)
