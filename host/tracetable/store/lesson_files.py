"""Lesson files. Whatever the disk does, a lesson that is listed stays listed and whole."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from tracetable.machine.files import write_privately
from tracetable_engine.reading.text import plain_name

ENDINGS = (".toml", ".toml.txt")  # Notepad adds .txt unasked
_ONE_AT_A_TIME = threading.Lock()


def lesson_id(path: Path) -> str:
    return without_ending(path.name) or "lesson"


@lru_cache(maxsize=1024)
def without_ending(name: str) -> str:
    return plain_name(name).removesuffix(".txt").removesuffix(".toml")


def lesson_files(folder: Path) -> list[Path]:
    try:
        named = [path for path in folder.iterdir() if path.name.lower().endswith(ENDINGS)]
    except OSError:
        return []
    return sorted(p for p in named if p.name != "profile.toml" and not p.name.startswith("."))


def save(path: Path, text: str, *, keep_the_old: bool) -> None:
    """The old file is copied, not renamed, so it is there until the new one takes its place."""
    with _ONE_AT_A_TIME, ExitStack() as saving:
        saving.callback(_clear_drafts, path.parent)
        old = path.read_bytes() if path.exists() else None
        if old == text.encode():
            return
        if old and keep_the_old:
            saving.enter_context(_new_file(_unlisted_name(path), old))
        write_privately(path, text)


def create(path: Path, contents: bytes) -> None:
    """Raises FileExistsError sooner than write over anything."""
    with _new_file(path, contents):
        pass


def put_away(path: Path) -> None:
    with _ONE_AT_A_TIME, suppress(FileNotFoundError):
        path.rename(_unlisted_name(path))


def put_back(kept: Path, path: Path) -> None:
    with _ONE_AT_A_TIME:
        kept.rename(path)


def unlisted_files(folder: Path) -> dict[Path, Path]:
    """Each text that was put away or written over, oldest first, and the file that it was."""
    found = (re.fullmatch(r"(.+)\.old-([0-9]+)", path.name) for path in folder.glob("*.old-*"))
    lessons = (name for name in found if name and name[1].lower().endswith(ENDINGS))
    in_order = sorted(lessons, key=lambda name: (name[1], int(name[2])))
    return {folder / name[0]: folder / name[1] for name in in_order}


def _unlisted_name(path: Path) -> Path:
    """A removed or rewritten lesson stays in its folder, under this name."""
    names = (path.with_name(f"{path.name}.old-{n}") for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _new_file(path: Path, contents: bytes) -> Iterator[None]:
    """It is taken away again if it cannot be written whole, or if what follows fails."""
    file = path.open("xb")
    try:
        with file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        yield
    except OSError:
        path.unlink(missing_ok=True)
        raise


def _clear_drafts(folder: Path) -> None:
    """Those that a full disk or a power cut left half written."""
    with suppress(OSError):
        for draft in folder.glob(".*.new"):
            if draft.stem.lower().endswith(ENDINGS) and draft.stem != ".profile.toml":
                draft.unlink()
