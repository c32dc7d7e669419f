"""A made-up language: English in Cyrillic letters, with three plurals, through a real catalogue."""

import gettext
import io
import re
import string
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tests.rigs.trio import ROOT
from tracetable.language.language import Language

CYRILLIC = "абцдефгхийклмнопэрстувшжыз"
LETTERS = str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper())


def disguised(text):
    return re.sub(
        r"\{\w+\}|[^{]+", lambda m: m[0] if "{" in m[0] else m[0].translate(LETTERS), text
    )


@cache
def extracted():
    """What a translator would be given."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "messages.pot")
        extract = ["-q", "extract", "--mapping-file", "pyproject.toml", "-o", file, "host"]
        subprocess.run([Path(sys.executable).with_name("pybabel"), *extract], cwd=ROOT, check=True)
        return file.read_bytes()


@cache
def made_up():
    catalogue, compiled = read_po(io.BytesIO(extracted())), io.BytesIO()
    catalogue.locale, catalogue.fuzzy = "uk", False
    for message in filter(lambda message: message.id, catalogue):
        if message.pluralizable:
            message.string = [disguised(message.id[1]) + "ъ" * form for form in range(3)]
        else:
            message.string = disguised(message.id)
    write_mo(compiled, catalogue)
    return Language("uk", gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))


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
