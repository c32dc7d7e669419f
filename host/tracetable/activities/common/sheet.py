"""What an activity puts on paper for one lesson."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracetable.activities.common.part import Part
from tracetable.language.messages import Text

ARROW = Part("common", "arrow")


@dataclass(frozen=True)
class Sheet:
    # For pupils
    start: Text = ""
    swap: Text = ""  # when the role cards move on
    columns: Sequence[Text] = ("",)  # of the log
    lines: int = 20
    narrow: bool = False  # whether two logs fit side by side
    tokens: Sequence[Part] = ()
    numbers: Sequence[int] = ()
    tray: Sequence[Part] = ()
    legend: Sequence[tuple[Part, Text]] = ()

    # For the teacher: what the names in the key stand for
    names: Sequence[tuple[str, Text]] = ()
