"""The caption's type: 12 dots high, set a word at a time so that the spaces stay clear."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from tracetable_hardware import screen

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

SIZE, SPACE, BASELINE = 12, 3, 9
WIDTH = screen.WIDTH - 1  # a letter such as Y reaches one dot to the left of where it is set
DRAWN = "●✗"  # the font has neither
DRAWN_WIDTH = 9


@cache
def font(size: int = SIZE) -> "FreeTypeFont":
    from PIL import ImageFont  # slow to load, and first light must not wait for it

    file = files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.otf"
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _width(word: str) -> int:
    if word[:1] and word[0] in DRAWN:
        return DRAWN_WIDTH + _width(word[1:])
    return round(font().getlength(word, mode="1"))


def width(line: str) -> int:
    words = line.split()
    return sum(map(_width, words)) + SPACE * (len(words) - 1)


def wrap(text: str, room: int = WIDTH) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        while width(word) > room:
            fits = max(n for n in range(1, min(len(word), room)) if width(word[:n]) <= room)
            lines, word = [*lines, word[:fits]], word[fits:]
        lines.append(word)
    return [" ".join(line.split()) for line in lines]  # a no-break space has done its job


def shortened(lines: list[str], most: int) -> list[str]:
    """Only a teacher's own long text is ever cut, and it ends in dots to show that."""
    return lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1][:-3]}…"]


def write(pen: "ImageDraw", left: int, top: int, line: str) -> None:
    for word in line.split():
        pen.bitmap((left, top), _stamp(word), fill=1)
        left += _width(word) + SPACE


@lru_cache(maxsize=1024)
def _stamp(word: str) -> "Image":
    from PIL import Image, ImageDraw

    stamp = Image.new("1", (_width(word) + 2, SIZE + 1))
    pen, left = ImageDraw.Draw(stamp), 1 + DRAWN_WIDTH * (word[0] in DRAWN)
    if word[0] == "●":
        pen.ellipse((0, 1, 7, 8), fill=1)
    elif word[0] == "✗":
        pen.line([(0, 1), (7, 8), (4, 5), (3, 5), (0, 8), (7, 1)], fill=1)
    # Pillow sets a word of short letters one dot too high, so a tall one follows, out of sight.
    pen.text((left, BASELINE), f"{word[word[0] in DRAWN :]}   |", fill=1, font=font(), anchor="ls")
    return stamp
