"""The fonts that paper is set in, and what to say of letters that none of them has."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import typst

from tracetable.language.fonts import FONTS

# Typst draws an empty box and says nothing, unless it is asked for a PDF that is fit to archive.
PROBE = b"#sys.inputs.letters"
NO_GLYPH = "could not be displayed"
# As in OL CHIKI LETTER LA. Other names, such as THAI CHARACTER KO KAI, have one word for it.
SCRIPT_IN_A_NAME = re.compile(r"\w+ (?!SMALL|CAPITAL)\w+(?= LETTER| DIGIT)|\w+")


class Need(NamedTuple):
    script: str
    font: str
    package: str = "fonts-noto-core"  # Debian's, and so a Pi's


EAST_ASIAN = Need("Chinese, Japanese or Korean", "Noto Sans CJK", "fonts-noto-cjk")
EMOJI = Need("emoji", "Noto Color Emoji", "fonts-noto-color-emoji")
SYMBOLS = Need("some symbols", "Noto Sans Symbols")


@cache
def fonts() -> typst.Fonts:
    """Our own, and this computer's for the letters that ours lacks."""
    return typst.Fonts(font_paths=[str(font.folder) for font in FONTS])


def warning_about(text: str) -> str:
    """Which of its scripts would print as empty boxes, and the mend. Empty if none would."""
    letters = defaultdict[Need, str](str)
    for letter in dict.fromkeys(text):
        # Marks and punctuation come in the font of the letters that they go with.
        if not letter.isascii() and unicodedata.category(letter)[0] in "LNS":
            letters[_need_of(letter)] += f"{letter} "
    missing = [need for need, needed in letters.items() if not _can_print(needed)]
    if not missing:
        return ""
    needs = ", ".join(f"{need.font} for {need.script}" for need in missing)
    packages = " ".join(dict.fromkeys(need.package for need in missing))
    return (
        f"Some letters print as empty boxes, because this computer has no font for them. Install "
        f"{needs}, and print again. On a Pi, Debian or Ubuntu: sudo apt install {packages}"
    )


def _need_of(letter: str) -> Need:
    is_wide = unicodedata.east_asian_width(letter) in ("W", "F", "H")
    script = SCRIPT_IN_A_NAME.match(unicodedata.name(letter, ""))
    if unicodedata.category(letter) not in ("Lu", "Ll", "Lo", "Nd") or not script:
        is_emoji = unicodedata.category(letter)[0] == "S" and (is_wide or letter >= "\U0001f000")
        return EMOJI if is_emoji else EAST_ASIAN if is_wide else SYMBOLS
    return EAST_ASIAN if is_wide else Need(script[0].title(), f"Noto Sans {script[0].title()}")


def _can_print(letters: str) -> bool:
    try:
        inputs = {"letters": letters}
        typst.compile(PROBE, font_paths=fonts(), sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        return NO_GLYPH not in error.diagnostic
    return True
