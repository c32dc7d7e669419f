"""A made-up language: English in Cyrillic letters, with three plurals, through a real catalogue."""

import re
import string
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from babel.messages.pofile import write_po

from tests.rigs.sentences import every_sentence
from tracetable.language.language import Language

CYRILLIC = "абцдефгхийклмнопэрстувшжыз"
LETTERS = str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper())


def disguised(text):
    return re.sub(
        r"\{\w+\}|[^{]+", lambda m: m[0] if "{" in m[0] else m[0].translate(LETTERS), text
    )


FOLDER = tempfile.TemporaryDirectory()


@cache
def made_up():
    """It takes the place of Ukrainian, as a school's own catalogue would."""
    catalogue, file = every_sentence(), Path(FOLDER.name, "languages", "uk.po")
    catalogue.locale, catalogue.fuzzy = "uk", False
    for message in filter(lambda message: message.id, catalogue):
        if message.pluralizable:
            message.string = [disguised(message.id[1]) + "ъ" * form for form in range(3)]
        else:
            message.string = disguised(message.id)
    file.parent.mkdir()
    with file.open("wb") as written:
        write_po(written, catalogue)
    return Language("uk", (file,))


def in_disguise(lesson):
    """The lesson's own words are the teacher's, so they are not for a catalogue to change."""
    notes, lists = lesson.notes, ("hints", "discussion")
    said = {name: tuple(map(disguised, getattr(notes, name))) for name in lists}
    notes = replace(notes, story=disguised(notes.story), **said)
    return replace(lesson, title=disguised(lesson.title), notes=notes)


def english_in(text):
    """Any word in Latin letters, but for the product's name, cells, columns and n."""
    words = set(re.findall(r"[A-Za-z]+", text)) - {"TraceTable", "n", "nn"}
    return {word for word in words if not re.fullmatch("[A-G]+", word)}
