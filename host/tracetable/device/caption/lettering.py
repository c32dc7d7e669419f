"""The caption's type: 12 dots high, set a word at a time so that the spaces stay clear."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tracetable.language.direction import RIGHT_TO_LEFT, unmarked
from tracetable.language.fonts import ARABIC, LATIN, Font

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

SIZE, SPACE = 12, 3
ABOVE, BELOW = 11, 5  # the dots that Arabic takes, either side of its baseline
DRAWN = "●✗"  # the fonts have neither
DRAWN_WIDTH = 9
# What one font sets in one go. A capital's accent would reach the line above, so it is set smaller.
_ACCENTED = "À-ÖØ-ÝĆŃŚŹŻЁЇЙҐ"
_RUN = re.compile(f"([{DRAWN}{_ACCENTED}]|{RIGHT_TO_LEFT.pattern}+)")


@cache
def font(size: int = SIZE, face: Font = LATIN) -> "FreeTypeFont":
    from PIL import ImageFont  # slow to load, and first light must not wait for it

    return ImageFont.truetype(str(face.file()), size, layout_engine=ImageFont.Layout.BASIC)


def font_for(run: str) -> "FreeTypeFont":
    if RIGHT_TO_LEFT.match(run):
        return font(SIZE, ARABIC)
    return font(SIZE - 2) if re.match(f"[{_ACCENTED}]", run) else font()


def width(line: str) -> int:
    words = line.split()
    return sum(map(_word_width, words)) + SPACE * (len(words) - 1)


def write(pen: "ImageDraw", left: int, baseline: int, line: str) -> None:
    """Draw a line of text.

    Letters are drawn in order, so Arabic must have been through `joining`.
    """
    for word in line.split():
        for run in _runs(word):
            pen.bitmap((left, baseline - ABOVE), _stamp(run), fill=1)
            left += _run_width(run)
        left += SPACE


def _runs(word: str) -> list[str]:
    return list(filter(None, _RUN.split(word)))


@lru_cache(maxsize=4096)
def _word_width(word: str) -> int:
    if RIGHT_TO_LEFT.search(word):
        from tracetable.language.joining import joined

        word = joined(word)
    return sum(map(_run_width, _runs(unmarked(word))))


@lru_cache(maxsize=4096)
def _run_width(run: str) -> int:
    return DRAWN_WIDTH if run in DRAWN else round(font_for(run).getlength(run, mode="1"))


@lru_cache(maxsize=1024)
def _stamp(run: str) -> "Image":
    from PIL import Image, ImageDraw

    stamp = Image.new("1", (_run_width(run) + 3, ABOVE + BELOW))
    pen = ImageDraw.Draw(stamp)
    if run == "●":
        pen.ellipse((0, 3, 7, 10), fill=1)
    elif run == "✗":
        pen.line([(0, 3), (7, 10), (4, 7), (3, 7), (0, 10), (7, 3)], fill=1)
    else:
        # Pillow sets a word of short letters one dot too high, so a tall one follows, out of sight.
        pen.text((1, ABOVE), f"{run}     |", fill=1, font=font_for(run), anchor="ls")
    return stamp
