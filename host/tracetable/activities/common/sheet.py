"""What an activity puts on paper for one lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracetable.activities.common.part import Part
from tracetable.language.messages import Text, _

ARROW = Part("common", "arrow")
LINES_AT_A_TIME = 5
MORE_LINES = _("If you need more lines, use the back of the page.")


class Form(NamedTuple):
    """A table to read or to fill in."""

    heading: Text
    columns: Sequence[Text]
    rows: Sequence[Sequence[Text]]


@dataclass(frozen=True)
class Sheet:
    # For pupils
    start: Text = ""
    ticket_start: Text = ""  # if `start` asks for more than a ticket's few lines
    swap: Text = ""  # when the role cards move on
    writing: Text = ""  # what goes on a line of the trace
    columns: Sequence[Text] = ("",)
    lines: int | None = None  # without it, `lines_for` the key
    narrow: bool = False  # whether two parts of the trace fit side by side
    traces: Sequence[Text] = ("",)  # the heading of each
    forms: Sequence[Form] = ()  # above them
    has_a_list: bool = False  # whether the table's list card is printed above those
    starts: Sequence[int] = ()  # each gets a place for its result
    closing: Text = ""  # in place of the usual question, if that is about what this lesson lacks
    tokens: Sequence[Part] = ()
    numbers: Sequence[int] = ()
    tray: Sequence[Part] = ()
    legend: Sequence[tuple[Part, Text]] = ()

    # For the teacher: what the names in the key stand for
    names: Sequence[tuple[str, Text]] = ()


def lines_for(rows: int) -> int:
    """Enough for a key of this many rows and a few over, so that the count gives nothing away."""
    return (rows // LINES_AT_A_TIME + 1) * LINES_AT_A_TIME
