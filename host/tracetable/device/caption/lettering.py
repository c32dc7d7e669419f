"""The caption's type: the bitmap font Terminus, 12 dots high, with its blank columns trimmed.

What it lacks, which is Arabic above all, is set in the fonts that paper uses.
"""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tracetable.language.direction import RIGHT_TO_LEFT, unmarked
from tracetable.language.fonts import ARABIC, LATIN, Font, terminus_file

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

SIZE, ASCENT, CAPITAL = 12, 10, 8  # heights, in dots
GAP, SPACE = 1, 4  # blank dots between letters, and between words
ABOVE, BELOW = 11, 5  # the dots that Arabic takes, either side of its baseline
# The font's ● is a speck, its ✗ is faint, its zero is slashed, and its в д и й are Bulgarian.
REDRAWN = {
    "●": "00 00 00 38 7c fe fe fe 7c 38 00 00",
    "✗": "00 00 00 c6 6c 38 10 38 6c c6 00 00",
    "0": "00 00 70 88 88 88 88 88 88 70 00 00",
    "в": "00 00 00 00 f0 88 f0 88 88 f0 00 00",
    "д": "00 00 00 00 30 50 50 50 50 f8 88 00",
    "и": "00 00 00 00 88 88 98 a8 c8 88 00 00",
    "й": "00 50 20 00 88 88 98 a8 c8 88 00 00",
}
_GLYPH = re.compile(r"^ENCODING (\d+)$.*?^BITMAP$(.*?)^ENDCHAR", re.M | re.S)
_RUN = re.compile(f"{RIGHT_TO_LEFT.pattern}+|.")  # Arabic's letters join, so they are set together


@cache
def bitmaps() -> dict[str, bytes]:
    """Return each letter's dots, a byte to a row, from the top."""
    found = _GLYPH.findall(terminus_file().read_text(encoding="utf-8"))
    letters = {chr(int(code)): rows for code, rows in found} | REDRAWN
    return {letter: bytes.fromhex(rows).ljust(SIZE, b"\0") for letter, rows in letters.items()}


def outline_font(run: str) -> "FreeTypeFont":
    """Return the font for letters that have no bitmap."""
    return _loaded(ARABIC if RIGHT_TO_LEFT.match(run) else LATIN)


@cache
def _loaded(face: Font) -> "FreeTypeFont":
    from PIL import ImageFont  # slow to load, and first light must not wait for it

    return ImageFont.truetype(str(face.file()), SIZE, layout_engine=ImageFont.Layout.BASIC)


def width(line: str) -> int:
    words = line.split()
    return sum(map(_word_width, words)) + SPACE * (len(words) - 1)


def write(pen: "ImageDraw", left: int, baseline: int, line: str) -> None:
    """Draw a line of text.

    Letters are drawn in order, so Arabic must have been through `joining`.
    """
    for word in line.split():
        for stamp in map(_stamp, _RUN.findall(word)):
            pen.bitmap((left, baseline - ABOVE), stamp, fill=1)
            left += stamp.width + GAP
        left += SPACE - GAP


@lru_cache(maxsize=4096)
def _word_width(word: str) -> int:
    if RIGHT_TO_LEFT.search(word):
        from tracetable.language.joining import joined

        word = joined(word)
    return sum(_stamp(run).width + GAP for run in _RUN.findall(unmarked(word))) - GAP


@lru_cache(maxsize=4096)
def _stamp(run: str) -> "Image":
    """Return the dots of a letter or a run of Arabic, with no blank column at either side."""
    from PIL import Image, ImageDraw

    if run in bitmaps() and not RIGHT_TO_LEFT.match(run):
        stamp = Image.new("1", (8, ABOVE + BELOW))
        stamp.paste(Image.frombytes("1", (8, SIZE), bitmaps()[run]), (0, ABOVE - ASCENT))
    else:
        font = outline_font(run)
        stamp = Image.new("1", (round(font.getlength(run, mode="1")) + 4, ABOVE + BELOW))
        # Pillow sets a word of short letters one dot too high, so a tall one follows, out of sight.
        ImageDraw.Draw(stamp).text((2, ABOVE), f"{run}     |", fill=1, font=font, anchor="ls")
    left, _top, right, _bottom = stamp.getbbox() or (0, 0, 1, 0)
    return stamp.crop((left, 0, right, stamp.height))
