"""Saving, removing and bringing back a teacher's lessons, so that none takes another's place."""

import hashlib
import re
import threading
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tracetable.machine.files import read_bytes
from tracetable.store.lesson_files import lesson_id, put_away, put_back, unlisted_files
from tracetable.store.library import BUILT_IN, FROM_HUB, Library, open_lesson
from tracetable_engine.lesson import Lesson
from tracetable_engine.reading.faults import Refused

_ONE_AT_A_TIME = threading.Lock()  # from choosing a name until its file is there


class ChangedMeanwhile(Exception):
    """The file is no longer the one that was opened."""


class Removed(NamedTuple):
    name: str
    title: str
    kept: Path


def version_of(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]


def save_lesson(library: Library, lesson: Lesson, over: str = "", version: str = "") -> str:
    """In place of the lesson called `over`, if that is still at `version`, or under a new name.

    Saving the same text again changes nothing. Returns its name.
    """
    with _ONE_AT_A_TIME:
        library.reload()
        if path := library.own_file(over):
            expected = (version, version_of(lesson.text.encode()))
            if version and version_of(read_bytes(path)) not in expected:
                raise ChangedMeanwhile
        else:
            same = (
                library.own_file(other.id) for other in library.all() if other.text == lesson.text
            )
            path = next(filter(None, same), None) or _new_file(library, lesson.title)
        library.keep(path, lesson.text)
        return lesson_id(path)


def free_title(library: Library, title: str, word: str = "") -> str:
    """One that no lesson has: `Laps`, `Laps (2)`, or with a word `Laps (copy)`, `Laps (copy 2)`."""
    taken = {lesson.title for lesson in library.all()}
    stem = re.sub(rf" \({word} ?[0-9]*\)$", "", title)
    endings = (f"{word} {n if n > 1 else ''}".strip() for n in count(1))
    titles = (f"{stem} ({ending})" if ending else title for ending in endings)
    return next(title for title in titles if title not in taken)


def remove(library: Library, name: str) -> None:
    if path := library.own_file(name):
        put_away(path)
        library.reload()


def removed(library: Library) -> list[Removed]:
    last_texts = {path: kept for kept, path in _unlisted(library).items() if not path.exists()}
    return [Removed(lesson_id(path), _title(kept, path), kept) for path, kept in last_texts.items()]


def bring_back(library: Library, kept_as: str) -> None:
    """Under its old name, unless another lesson has taken that."""
    with _ONE_AT_A_TIME:
        library.reload()
        for kept, path in _unlisted(library).items():
            if kept.name == kept_as:
                taken = library.own_file(lesson_id(path))
                put_back(kept, _new_file(library, lesson_id(path)) if taken else path)
                library.reload()


def _unlisted(library: Library) -> dict[Path, Path]:
    assert library.data
    folders = (library.data / FROM_HUB, library.data / "lessons", library.data)
    return {kept: path for folder in folders for kept, path in unlisted_files(folder).items()}


def _title(kept: Path, path: Path) -> str:
    try:
        return open_lesson(path, read_bytes(kept)).lesson.title
    except Refused:
        return lesson_id(path)


def _new_file(library: Library, title: str) -> Path:
    assert library.data
    stem = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:40].strip("-") or "lesson"
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    name = next(
        name for name in names if name not in {*library.files, *BUILT_IN} and name != "profile"
    )
    return library.data / "lessons" / f"{name}.toml"
