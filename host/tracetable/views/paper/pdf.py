"""Typesets the PDFs. A lesson's text reaches Typst as data, so it is never read as markup."""

import json
from importlib.resources import files
from pathlib import Path

import typst

from tracetable.views.paper import contents
from tracetable_engine.lesson import Lesson
from tracetable_hardware.profile import Profile

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # millimetres
FONTS = str(files("font_source_sans_pro") / "files")


def make_pdfs(lesson: Lesson, profile: Profile, paper: str) -> dict[str, bytes]:
    """Each file by its name. Only the teacher's is given the key."""
    shared = {"title": lesson.title, "activity": lesson.activity.name, "paper": PAPERS[paper]}
    documents = {
        "pupils": contents.for_pupils(lesson),
        "teacher": contents.for_the_teacher(lesson),
        "overlays": contents.for_the_lights(lesson) | {"pitch": profile.pitch_mm},
    }
    return {
        f"{name}.pdf": typst.compile(
            str(Path(__file__).with_name(f"{name}.typ")),
            font_paths=[FONTS],
            sys_inputs={"lesson": json.dumps(shared | data)},
        )
        for name, data in documents.items()
    }
