"""Finds each activity's folder by its name, and what is in it."""

from functools import cache, lru_cache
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
    """An activity's presentation. It is imported on first use, so that a table starts sooner."""
    if not (folder_of(activity) / "__init__.py").exists():
        return Presentation()
    found: Presentation = import_module(f"{__package__}.{activity}").PRESENTATION
    return found


def presentation_of(lesson: Lesson) -> Presentation:
    """How a lesson is shown: as its activity is, with whatever its task adds."""
    name = lesson.activity.name
    return task_presentation(name, lesson.kind) if lesson.task else presentation(name)


@lru_cache(maxsize=64)
def task_presentation(activity: str, kind: str) -> Presentation:
    """How an activity is shown under a kind of task. Any other kind leaves it as it is."""
    from tracetable.activities.tasks import TASKS

    own = presentation(activity)
    return TASKS[kind](own) if kind in TASKS else own


def has_code(lesson: Lesson) -> bool:
    return (folder_of(lesson.activity.name) / "program.py").is_file()


def program_of(lesson: Lesson) -> "Program":
    """A lesson's program as code. Give a lesson that is only traced: see `Lesson.as_traced`."""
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
