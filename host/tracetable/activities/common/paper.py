"""What an activity puts on paper: the pupils' sheet and the teacher's key."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracetable.activities.common.pictures import Icon
from tracetable.language.messages import Text, _
from tracetable_engine.activity import by_the_rules
from tracetable_engine.lesson import Lesson

ARROW = Icon("common", "arrow")
LINES_AT_A_TIME = 5
MORE_LINES = _("If you need more lines, use the back of the page.")
SWAP = _("Pass the role cards on after each round that you trace.")


class Form(NamedTuple):
    """A table to read or to fill in."""

    heading: Text
    columns: Sequence[Text]
    rows: Sequence[Sequence[Text]]


@dataclass(frozen=True)
class Sheet:
    """What an activity puts on the pupils' sheet for one lesson."""

    # For pupils
    start: Text = ""
    ticket_start: Text = ""  # if `start` asks for more than a ticket's few lines
    rounds: Sequence[Text] = ()  # their questions, if the table's would tell how the run ends
    outcomes: Sequence[str] = ()  # all that any of those could have
    swap: Text = SWAP
    writing: Text = ""  # what goes on a line of the trace
    columns: Sequence[Text] = ("",)
    lines: int | None = None  # without it, `lines_for` the key
    narrow: bool = False  # whether two parts of the trace fit side by side
    traces: Sequence[Text] = ("",)  # the heading of each
    forms: Sequence[Form] = ()  # above them
    has_a_list: bool = False  # whether the table's list card is among the things to cut out
    tokens: Sequence[Icon] = ()
    numbers: Sequence[int] = ()
    tray: Sequence[Icon] = ()
    legend: Sequence[tuple[Icon, Text]] = ()

    # For the teacher: what the names in the key stand for
    names: Sequence[tuple[str, Text]] = ()


def lines_for(rows: int) -> int:
    """How many lines to print for a trace of `rows`, rounded up so as not to give that away."""
    return (rows // LINES_AT_A_TIME + 1) * LINES_AT_A_TIME


class Key(NamedTuple):
    """The teacher's key as headings, rows and notes, for a terminal or for paper."""

    headings: list[str]
    rows: list[list[str]]
    notes: list[str]


def plain_key(lesson: Lesson) -> Key:
    """The default key, which has a row for each question."""
    activity = lesson.activity
    run = by_the_rules(activity.start(lesson.setup), activity.ask, activity.answer)
    rows = [[str(asked.step), asked.role, asked.name, str(asked.right)] for asked, _ in run]
    return Key(["step", "role", "question", "answer"], rows, [])


def blank_form(heading: Text, columns: Sequence[Text], lines: int) -> Form:
    return Form(heading, columns, [[""] * len(columns)] * lines)
