"""Arabic, for a display that only sets letters down from left to right.

Pillow can do this itself, but only where the computer has libraries that its wheels lack.
"""

from arabic_reshaper import reshape
from bidi import get_display

from tracetable.language.direction import unmarked

_TURNED = str.maketrans("()[]«»", ")(][»«")


def joined(text: str) -> str:
    """Return Arabic with each letter in its joined form. Vowel marks are too small to keep."""
    return str(reshape(text))


def from_the_left(line: str, *, right_to_left: bool) -> str:
    """Return a line with its letters joined, in the order in which they are seen from the left."""
    line = line.translate(_TURNED) if right_to_left else line  # which bidi leaves to us
    return unmarked(str(get_display(joined(line), base_dir="R" if right_to_left else "L")))
