"""Breaks a paragraph into lines that fit across the caption."""

import re
from typing import NamedTuple

from tracetable.device.caption.lettering import width
from tracetable.language.direction import END, ISOLATE, RIGHT_TO_LEFT, unmarked
from tracetable_hardware import screen

WIDTH = screen.WIDTH
_SIGN, _MARKS = "[=<>≤≥≠+−×]", r"[^\w ]*"
# Spaces that hold: those in a sum, and the one before a number or a square that ends a sentence.
_HOLDING = re.compile(f" (?={_SIGN} )|(?<= {_SIGN}) | (?={_MARKS}(n|[A-G]?\\d+){_MARKS}[.?!؟])")


class Line(NamedTuple):
    text: str  # in the order in which it is read
    right_to_left: bool = False

    @property
    def from_the_left(self) -> str:
        if not (self.right_to_left or RIGHT_TO_LEFT.search(self.text)):
            return unmarked(self.text)
        from tracetable.language.joining import from_the_left  # English needs none of it

        return from_the_left(self.text, right_to_left=self.right_to_left)


def wrap(text: str, room: int = WIDTH, direction: str = "ltr") -> list[Line]:
    """Break text into lines.

    A teacher's words may run the other way from the language around them.
    """
    arabic = RIGHT_TO_LEFT.search(text)
    right_to_left = bool(arabic and (direction == "rtl" or arabic.start() == 0))
    lines, still_open = [], ""
    for line in _broken(_HOLDING.sub("\u00a0", text), room):
        line = still_open + " ".join(line.split())  # a no-break space has done its job
        still_open = ISOLATE if line.rfind(ISOLATE) > line.rfind(END) else ""
        lines.append(Line(line, right_to_left))
    return lines


def shortened(lines: list[Line], most: int) -> list[Line]:
    """Cut the lines down to `most`, ending in dots. Only a teacher's own long text needs this."""
    if len(lines) <= most:
        return lines
    last = lines[most - 1]
    return [*lines[: most - 1], last._replace(text=f"{last.text[:-3]}…")]


def _broken(text: str, room: int) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        while width(word) > room:
            fits = max(n for n in range(1, min(len(word), room)) if width(word[:n]) <= room)
            fits = word.rfind("\u00a0", 0, fits) + 1 or fits
            lines, word = [*lines, word[:fits]], word[fits:]
        lines.append(word)
    return lines
