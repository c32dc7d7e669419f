"""How the host shows an activity. Each folder's `__init__.py` has one, called PRESENTATION.

Every field has a plain default, so an activity can be played and printed before it sets any.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from tracetable.activities.common.paper import Key, Sheet, plain_key
from tracetable.activities.common.pictures import Icon, Pictures
from tracetable.activities.common.tabletop import Tabletop
from tracetable.activities.common.words import Words, WorkshopWords
from tracetable.language.messages import Text
from tracetable_engine.activity import Activity, Json, Question
from tracetable_engine.board import HEADINGS, Cell
from tracetable_engine.lesson import Lesson

Phrases = Literal["phrases", "crowded phrases"]
Drawings = Literal["pictures", "roomy pictures"]
Tray = Literal["tray", "crowded tray", "wordless tray", "wordy tray"]


@dataclass(frozen=True)
class Buttons:
    """How a question's answer buttons look on a page. Their words are the activity's labels."""

    layout: Literal["pairs", "numbers"] | Phrases | Drawings | Tray = "pairs"
    icons: Mapping[str, Icon] = field(default_factory=dict)
    notes: Mapping[str, Text] = field(default_factory=dict)
    order: Sequence[str] = ()  # if it is not that of the table, from left to right


NUMBERS = Buttons("numbers")
COMPASS = Buttons(icons={way: Icon("common", "way", (way,)) for way in HEADINGS}, order=HEADINGS)


class Concept(StrEnum):
    """An idea that a question practises. A class's progress is reported by concept."""

    CONDITION = "testing a condition"
    VALUE = "updating a value"
    LOOP = "following a loop"
    STATE = "remembering state"
    DIRECTION = "following a direction"
    OUTPUT = "working out what is drawn or printed"
    PROCEDURE = "calling a procedure"
    LIST = "using a list"
    CHECKING = "finding a slip"  # only in Think mode, where each seat picks the wrong line


class Slip(NamedTuple):
    """For the teacher: a wrong rule that the engine can spot, and a question to ask about it."""

    rule: str
    ask: str


class WhiteboardPage(NamedTuple):
    """One more page for the whiteboard, from the folder's `NAME.html` and `NAME.js`."""

    link: str
    values: Callable[[], Json]


@dataclass(frozen=True)
class Presentation:
    name: Text = ""  # on its role cards, and in a week's plan
    rule_in_full: str = ""  # for a teacher who has never met it. It says what a round is
    words: Words[Any, Any] = field(default_factory=Words)
    tabletop: Tabletop[Any, Any] = field(default_factory=Tabletop)
    workshop: WorkshopWords[Any, Any] = field(default_factory=WorkshopWords)
    pictures: Pictures = field(default_factory=Pictures)
    slips: Mapping[str, Slip] = field(default_factory=dict)
    # Of the questions to count, by their names. A function tells apart those that share a name.
    concepts: Mapping[str, Concept | Callable[[Question], Concept]] = field(default_factory=dict)
    # The concept of a round in Think mode, given each of its questions with the state before it.
    round_concept: Callable[[Sequence[tuple[Any, Question]]], Concept | None] = lambda _: None
    drawing: Mapping[str, object] = field(default_factory=dict)  # for the folder's `board.svg`
    buttons: Callable[[Any, Question], Buttons] = lambda *_: Buttons()
    key: Callable[[Lesson], Key] = plain_key
    sheet: Callable[[Any], Sheet] = lambda _: Sheet()
    glyphs: Callable[[Any], Mapping[Cell, Text]] = lambda _: {}  # the board, on a terminal
    legend: Callable[[Any], Sequence[Text]] = lambda _: ()  # beside it, in place of the rule
    pages: Mapping[str, WhiteboardPage] = field(default_factory=dict)

    # Only a task sets these.
    task_sheet: Callable[[Lesson], Sheet] | None = None  # in place of `sheet`
    # What the trio is doing, for the teacher's console. It may have {seat} and {step} in it.
    status: Callable[[Any, Question], str] = lambda *_: ""
    # What the maker offers for this task, given a program and the options that its editor lists.
    maker_choices: Callable[[Activity[Any, Any], Any, Sequence[str]], Json] = lambda *_: {}

    def sheet_for(self, lesson: Lesson) -> Sheet:
        return self.task_sheet(lesson) if self.task_sheet else self.sheet(lesson.setup)
