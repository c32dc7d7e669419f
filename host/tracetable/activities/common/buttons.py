"""How a question's answer buttons look on a page. Their words are the activity's labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tracetable.activities.common.part import Part
from tracetable.language.messages import Text
from tracetable_engine.board import HEADINGS


@dataclass(frozen=True)
class Buttons:
    layout: Literal["pairs", "numbers", "tray", "crowded tray", "wordless tray"] = "pairs"
    icons: Mapping[str, Part] = field(default_factory=dict)
    notes: Mapping[str, Text] = field(default_factory=dict)
    order: Sequence[str] = ()  # if it is not the question's own


NUMBERS = Buttons("numbers")
COMPASS = Buttons(icons={way: Part("common", "way", (way,)) for way in HEADINGS})
