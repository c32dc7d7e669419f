"""Typesets the PDFs. A lesson's text reaches Typst as data, so it is never read as markup."""

import json
from collections.abc import Callable
from pathlib import Path

import typst

from tracetable.activities.common.drawing import draw
from tracetable.activities.common.part import Part
from tracetable.activities.common.telling import title_of
from tracetable.language.language import ENGLISH, Language
from tracetable.language.messages import Message, Series, _
from tracetable.store.library import Library
from tracetable.views.paper import contents, on_the_table
from tracetable.views.paper.fonts import fonts, warning_about
from tracetable.views.paper.unit import whole_unit
from tracetable.views.tabletop import box
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson
from tracetable_engine.units import Unit
from tracetable_hardware.profile import Profile

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "a3": (297, 420)}  # millimetres
Warn = Callable[[str], object]  # is told of missing fonts, which the PDF also tells of itself


def make_pdfs(
    lesson: Lesson,
    profile: Profile,
    paper: str,
    language: Language,
    following: Lesson | None = None,
    warn: Warn = lambda _: None,
) -> dict[str, bytes]:
    """Each file by its name. Only the teacher's is given the key, and it is in English."""
    documents = {
        "pupils": (language, contents.for_pupils(lesson, language)),
        "teacher": (ENGLISH, contents.for_the_teacher(lesson)),
        "overlays": (language, on_the_table.overlays(lesson, following, profile, language)),
    }
    return {
        f"{name}.pdf": typeset(name, data | {"title": title_of(lesson)}, paper, its_language, warn)
        for name, (its_language, data) in documents.items()
    }


def make_box(
    library: Library, profile: Profile, paper: str, language: Language, warn: Warn = lambda _: None
) -> dict[str, bytes]:
    """The pieces to print or to cut by laser, and the cards that go with them."""
    documents = {"pieces": on_the_table.pieces, "cards": on_the_table.cards}
    laser = box.cutting_file(box.box(library.built_in()), profile.pitch_mm, language)
    return {
        f"{name}.pdf": typeset(name, contents_of(library, profile, language), paper, language, warn)
        for name, contents_of in documents.items()
    } | {"pieces.svg": laser.encode()}


def make_unit(
    unit: Unit,
    library: Library,
    profile: Profile,
    paper: str,
    language: Language,
    warn: Warn = lambda _: None,
) -> dict[str, bytes]:
    """One file, which says how many of each page to print."""
    data = whole_unit(unit, library, profile, language)
    return {f"unit-{unit.number}.pdf": typeset("unit", data, paper, language, warn)}


def typeset(
    name: str, data: Json, paper: str, language: Language, warn: Warn = lambda _: None
) -> bytes:
    foot = _("Print at 100%: this ruler is 10 cm long.")
    data = data | {"paper": PAPERS[paper], "language": language.code, "foot": foot}
    text = json.dumps(_plain(data, language), ensure_ascii=False)
    if warning := warning_about(text):
        warn(warning)
    return typst.compile(
        str(Path(__file__).with_name(f"{name}.typ")),
        font_paths=fonts(),
        sys_inputs={"lesson": text, "warning": warning},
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
