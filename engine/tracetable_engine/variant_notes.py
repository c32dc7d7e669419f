"""Which of a lesson's words are true of its variants too. None is ever reworded.

The story, the closing questions and the teacher's note tell of one run, so they go. The aim, the
hints and the easier ways tell of the method, so each stays unless it names something that varies.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from tracetable_engine.board import HEADINGS
from tracetable_engine.notes import Notes

NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty hundred dozen pair once
    twice second third fourth fifth sixth seventh eighth ninth tenth last"""
PLACES = "top bottom middle centre center corner side row column"


def notes_for_a_variant(notes: Notes, varying: Iterable[str]) -> Notes:
    names = "|".join([*NUMBERS.split(), *PLACES.split(), *HEADINGS, *varying])
    particular = re.compile(rf"\d|\b({names})(e?s|wards?|ern)?\b", re.IGNORECASE)
    # Only English is understood here, and nothing is kept that might be false.
    is_english = "the" in " ".join([notes.story, notes.aim, *notes.hints]).casefold().split()

    def kept(*texts: str) -> tuple[str, ...]:
        return tuple(text for text in texts if is_english and not particular.search(text))

    aim, hints, easier = "".join(kept(notes.aim)), kept(*notes.hints), kept(*notes.easier)
    return replace(notes, story="", discussion=(), note="", aim=aim, hints=hints, easier=easier)
