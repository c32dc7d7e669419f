"""Lesson files. Whatever the disk does, a lesson that is listed stays listed and whole."""

import re
import threading
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from tracetable.machine.files import write_privately, write_whole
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
    """Write a lesson file. The old one is copied, not renamed, so it stays until it is replaced."""
    with _ONE_AT_A_TIME:
        _clear_drafts(path.parent)
        old = path.read_bytes() if path.exists() else None
        if old == text.encode():
            return
        copy = _unlisted_name(path) if old and keep_the_old else None
        if old and copy:
            write_whole(copy, old)
        try:
            write_privately(path, text)
        except OSError:
            if copy:
                copy.unlink(missing_ok=True)
            raise


def put_away(path: Path) -> None:
    with _ONE_AT_A_TIME, suppress(FileNotFoundError):
        path.rename(_unlisted_name(path))


def put_back(kept: Path, path: Path) -> None:
    with _ONE_AT_A_TIME:
        kept.rename(path)


def unlisted_files(folder: Path) -> dict[Path, Path]:
    """Map each kept copy of a removed or overwritten lesson, oldest first, to its original path."""
    found = (re.fullmatch(r"(.+)\.old-([0-9]+)", path.name) for path in folder.glob("*.old-*"))
    lessons = (name for name in found if name and name[1].lower().endswith(ENDINGS))
    in_order = sorted(lessons, key=lambda name: (name[1], int(name[2])))
    return {folder / name[0]: folder / name[1] for name in in_order}


def _unlisted_name(path: Path) -> Path:
    """Return a free name under which a removed or rewritten lesson can stay in its folder."""
    names = (path.with_name(f"{path.name}.old-{n}") for n in count(1))
    return next(name for name in names if not name.exists())


def _clear_drafts(folder: Path) -> None:
    """Remove the lessons that a power cut left half written."""
    with suppress(OSError):
        for draft in folder.glob(".*.new"):
            name = re.sub(r"\.old-[0-9]+$", "", draft.stem.lower())
            if name.endswith(ENDINGS) and name != ".profile.toml":
                draft.unlink()
