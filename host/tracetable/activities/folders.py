"""Finds each activity's folder by its name, and what is in it."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tracetable.activities.common.presentation import Presentation, Slip
from tracetable_engine.lesson import Lesson
from tracetable_engine.registry import ACTIVITIES

if TYPE_CHECKING:
    from tracetable.activities.common.code.tree import Program

ACTIVITY_FOLDERS = Path(__file__).parent


def folder_of(activity: str) -> Path:
    return ACTIVITY_FOLDERS / activity


@cache
def presentation(activity: str) -> Presentation:
    """Loaded when it is first wanted, so that first light waits for no other activity."""
    if not (folder_of(activity) / "__init__.py").exists():
        return Presentation()
    found: Presentation = import_module(f"{__package__}.{activity}").PRESENTATION
    return found


def presentation_of(lesson: Lesson) -> Presentation:
    name = lesson.activity.name
    return _with_a_task(name, lesson.kind) if lesson.task else presentation(name)


@cache
def _with_a_task(activity: str, kind: str) -> Presentation:
    from tracetable.activities.tasks import with_a_task

    return with_a_task(presentation(activity), kind)


def has_code(lesson: Lesson) -> bool:
    return (folder_of(lesson.activity.name) / "program.py").is_file()


def program_of(lesson: Lesson) -> "Program":
    """Of a lesson that has nothing left to lay or mend: see `Lesson.as_traced`."""
    module = import_module(f"{__package__}.{lesson.activity.name}.program")
    found: Program = module.program(lesson.setup)
    return found


def slips() -> dict[str, tuple[str, Slip]]:
    """Every wrong rule by its stored name, with its activity."""
    return {name: (a, slip) for a in ACTIVITIES for name, slip in presentation(a).slips.items()}


def examples() -> dict[str, Path]:
    """Each kind of lesson that a teacher can start from, and its commented file."""
    files = (sorted(folder_of(activity).glob("examples/*.toml")) for activity in ACTIVITIES)
    return {file.stem: file for of_one_activity in files for file in of_one_activity}


def editor_folders() -> dict[str, Path]:
    """The folder of each activity whose lessons can be made by clicking."""
    return {
        activity: folder_of(activity)
        for activity in ACTIVITIES
        if all((folder_of(activity) / file).is_file() for file in ("editor.html", "editor.js"))
    }
