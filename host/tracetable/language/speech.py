"""Turns what is written for pupils into what a voice should be given.

A speech engine skips most signs, or gives them an emoji's name: ▶ is "play button".
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from tracetable.language.language import Language
from tracetable.language.messages import Text, pgettext

SIGNS = {
    # Translators: said in place of ●, as in "Press ●" and "Seat 1 ●: next item".
    "●": pgettext("a sign, read aloud", "big button"),
    # Translators: said in place of ◀. The button is on the pupil's left in every language.
    "◀": pgettext("a sign, read aloud", "left arrow"),
    "▶": pgettext("a sign, read aloud", "right arrow"),
    # Translators: said in place of a flowchart's arrow, as in "start → stop".
    "→": pgettext("a sign, read aloud", "leads to"),
    # Translators: this and the signs after it stand in a sum or a test, as in "n = n + 1".
    "=": pgettext("a sign, read aloud", "equals"),
    "≠": pgettext("a sign, read aloud", "is not equal to"),
    "<": pgettext("a sign, read aloud", "is less than"),
    "≤": pgettext("a sign, read aloud", "is less than or equal to"),
    ">": pgettext("a sign, read aloud", "is greater than"),
    "≥": pgettext("a sign, read aloud", "is greater than or equal to"),
    "+": pgettext("a sign, read aloud", "plus"),
    "−": pgettext("a sign, read aloud", "minus"),
    "×": pgettext("a sign, read aloud", "times"),
}
_SIGN = re.compile("|".join(map(re.escape, SIGNS)))
# Words beside a tick or a cross say the same. espeak-ng would take [[this]] for phonemes.
_UNSAID = str.maketrans(dict.fromkeys("✓✗[]", " "))


class Passage(NamedTuple):
    language: Language
    parts: Iterable[Text]

    @property
    def spoken(self) -> str:
        """The passage as text for the voice. Each part ends as a sentence does, to give a pause."""
        said = filter(None, (self._in_words(part) for part in self.parts))
        return " ".join(part if part[-1] in ".!?؟:…" else f"{part}." for part in said)

    def _in_words(self, text: Text) -> str:
        say = self.language.say
        worded = _SIGN.sub(lambda sign: f" {say(SIGNS[sign[0]])} ", say(text)).translate(_UNSAID)
        words = " ".join("".join(map(_audible, worded)).split())
        return re.sub(r" (?=[.,:])", "", words)


def _audible(letter: str) -> str:
    """Drop a mark of direction, and blank a control code, which espeak-ng would obey."""
    return {"Cf": "", "Cc": " "}.get(unicodedata.category(letter), letter)
