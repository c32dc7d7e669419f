"""Typesets the PDFs. A lesson's text reaches Typst as data, so it is never read as markup."""

import json
from collections.abc import Callable
from pathlib import Path

import typst

from tracetable.activities.prompts import title_of
from tracetable.language.fonts import FONTS
from tracetable.language.messages import _
from tracetable.store.library import Library, built_in_lessons
from tracetable.views.paper import contents, on_the_table
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.fonts import fonts, warning_about
from tracetable.views.paper.plain import plain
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
    audience: Audience,
    following: Lesson | None = None,
    warn: Warn = lambda _: None,
) -> dict[str, bytes]:
    """Return a lesson's PDFs by file name. Only the teacher's has the key, and it is in English."""
    documents = {
        "pupils": (audience, contents.for_pupils(lesson, audience)),
        "teacher": (Audience(large=audience.large), contents.for_the_teacher(lesson)),
        "overlays": (audience, on_the_table.overlays(lesson, following, profile, audience)),
    }
    return {
        f"{name}.pdf": typeset(name, data | {"title": title_of(lesson)}, paper, readers, warn)
        for name, (readers, data) in documents.items()
    }


def make_box(
    library: Library, profile: Profile, paper: str, audience: Audience, warn: Warn = lambda _: None
) -> dict[str, bytes]:
    """Return the pieces to print or to cut by laser, and every lesson's cards and overlay."""
    documents = {
        "pieces": on_the_table.pieces(library, profile, audience.language),
        "cards": on_the_table.cards(library, profile, audience),
    }
    overlays = on_the_table.every_overlay(library, profile, audience.language)
    laser = box.cutting_file(built_in_lessons(), profile.pitch_mm, audience.language)
    return {
        f"{name}.pdf": typeset(name, data, paper, audience, warn)
        for name, data in documents.items()
    } | {
        "overlays.pdf": typeset("every-overlay", overlays, paper, audience, warn),
        "pieces.svg": laser.encode(),
    }


def make_unit(
    unit: Unit,
    library: Library,
    profile: Profile,
    paper: str,
    audience: Audience,
    warn: Warn = lambda _: None,
) -> dict[str, bytes]:
    """Return a unit's one PDF by its file name. It says how many of each page to print."""
    data = whole_unit(unit, library, profile, audience)
    return {f"unit-{unit.number}.pdf": typeset("unit", data, paper, audience, warn)}


def typeset(
    name: str, data: Json, paper: str, audience: Audience, warn: Warn = lambda _: None
) -> bytes:
    language = audience.language
    data = data | {
        "paper": PAPERS[paper],
        "large": audience.large,
        "language": language.code.partition("-")[0],
        "direction": language.direction,
        "fonts": [font.family for font in FONTS],
        "foot": _("Print at 100%: this ruler is 10 cm long."),
    }
    text = json.dumps(plain(data, audience), ensure_ascii=False)
    if warning := warning_about(text):
        warn(warning)
    return typst.compile(
        str(Path(__file__).with_name(f"{name}.typ")),
        font_paths=fonts(),
        sys_inputs={"lesson": text, "warning": warning},
    )
