"""Typesets the PDFs. A lesson's text reaches Typst as data, so it is never read as markup."""

import json
from importlib.resources import files
from pathlib import Path

import typst

from tracetable.activities.common.drawing import draw
from tracetable.activities.common.part import Part
from tracetable.language.language import ENGLISH, Language
from tracetable.language.messages import Message, Series, _
from tracetable.views.paper import contents
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson
from tracetable_hardware.profile import Profile

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # millimetres
FONTS = str(files("font_source_sans_pro") / "files")


def make_pdfs(lesson: Lesson, profile: Profile, paper: str, language: Language) -> dict[str, bytes]:
    """Each file by its name. Only the teacher's is given the key, and it is in English."""
    documents = {
        "pupils": (language, contents.for_pupils(lesson, language)),
        "teacher": (ENGLISH, contents.for_the_teacher(lesson)),
        "overlays": (language, contents.for_the_lights(lesson, language, profile.pitch_mm)),
    }
    return {
        f"{name}.pdf": typeset(name, data | {"title": lesson.title}, paper, its_language)
        for name, (its_language, data) in documents.items()
    }


def typeset(name: str, data: Json, paper: str, language: Language) -> bytes:
    foot = _("Print at 100%: this ruler is 10 cm long.")
    data = data | {"paper": PAPERS[paper], "language": language.code, "foot": foot}
    return typst.compile(
        str(Path(__file__).with_name(f"{name}.typ")),
        font_paths=[FONTS],
        sys_inputs={"lesson": json.dumps(_plain(data, language))},
    )


def _plain(value: object, language: Language) -> object:
    """With every message said and every part drawn."""
    match value:
        case Message() | Series():
            return language.say(value)
        case Part():
            return draw(language, value, paper=True)
        case dict():
            return {name: _plain(item, language) for name, item in value.items()}
        case list() | tuple():
            return [_plain(item, language) for item in value]
    return value
