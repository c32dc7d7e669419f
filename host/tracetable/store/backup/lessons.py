"""A backup's lessons. One whose name is taken by another text comes in under a new name."""

from itertools import count
from pathlib import Path

from tracetable.machine.files import read_bytes
from tracetable.store.backup.archive import LESSONS
from tracetable.store.lesson_files import create, lesson_files, lesson_id

NEW = "new"  # in the unpacked folder


def set_out_lessons(unpacked: Path, folder: Path) -> dict[str, str]:
    """Puts those that are new in `NEW`. Gives the name that each gets, and the one that it had."""
    ours = {lesson_id(path): path for path in reversed(_lessons_in(folder))}
    added = {}
    (unpacked / NEW).mkdir()
    for path in _lessons_in(unpacked):
        text, had = path.read_bytes(), lesson_id(path)
        names = (f"{had}-{n}" if n > 1 else had for n in count(1))
        name = next(its for its in names if its not in ours or text in _versions_of(ours[its]))
        if name not in ours:
            file = path.name if name == had else f"{name}.toml"
            ours[name], added[name] = unpacked / NEW / file, had
            create(ours[name], text)
    return added


def bring_in_lessons(unpacked: Path, folder: Path) -> None:
    """They are on this disk already, so this needs no room."""
    for path in lesson_files(unpacked / NEW):
        (folder / LESSONS).mkdir(exist_ok=True)
        if not (folder / LESSONS / path.name).exists():
            path.replace(folder / LESSONS / path.name)


def _lessons_in(folder: Path) -> list[Path]:
    return [*lesson_files(folder / LESSONS), *lesson_files(folder)]


def _versions_of(lesson: Path) -> list[bytes]:
    """With those that the maker kept when it was rewritten."""
    earlier = (its for its in lesson.parent.iterdir() if its.name.startswith(f"{lesson.name}.old-"))
    return [read_bytes(its) for its in (lesson, *earlier) if its.is_file()]
