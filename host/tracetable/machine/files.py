"""Where the data folder is, and reading and writing files with care."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import MOST_BYTES

INSTALLED = Path("/var/lib/tracetable")


def data_folder(given: Path | None) -> Path:
    if given:
        return given
    if named := os.environ.get("TRACETABLE_DATA"):
        return Path(named)
    if os.access(INSTALLED, os.W_OK):  # under sudo, on a Pi that was set up by the installer
        return INSTALLED
    from platformdirs import user_data_path

    return user_data_path("tracetable", appauthor=False)


def read_bytes(path: Path) -> bytes:
    """No more of a huge file is read than it takes to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else (error.strerror or "").lower()
        mend = "Give the path of a text file that you may read."
        raise Refused(str(path), f"this cannot be read: {cause}. {mend}") from None


def looks_like_a_path(name: str) -> bool:
    return any(mark in name for mark in "/\\.") or os.path.isfile(name)  # noqa: PTH113


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Give a draft to write, which then takes this file's place whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode, exist_ok=False)  # on creation, as a boot partition's FAT can refuse a chmod
    try:
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, contents: bytes, mode: int = 0o644) -> None:
    with replacing(path, mode) as draft:
        draft.write_bytes(contents)


def write_privately(path: Path, text: str) -> None:
    """Write a file that only its owner can read."""
    write_whole(path, text.encode(), 0o600)


def cause_of(error: Exception) -> str:
    """A disk's fault in a few words, with no number or path."""
    return str(getattr(error, "strerror", None) or error).rstrip(".").lower()


def name_for_damaged(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in count(1))
    return next(name for name in names if not any(name.parent.glob(f"{name.name}*")))


def set_aside(path: Path, *companions: str) -> Path:
    """Rename a damaged file, and those that have its name and one of these endings."""
    kept = name_for_damaged(path)
    for ending in (*companions, ""):
        if (old := Path(f"{path}{ending}")).exists():
            old.rename(f"{kept}{ending}")
    return kept


@contextmanager
def scratch(folder: Path, prefix: str) -> Iterator[Path]:
    """A passing folder on that disk, as /tmp may be memory. Any that a power cut left are swept."""
    for left in [path for path in folder.iterdir() if path.name.startswith(prefix)]:
        shutil.rmtree(left, ignore_errors=True)
    with TemporaryDirectory(prefix=prefix, dir=folder, ignore_cleanup_errors=True) as name:
        yield Path(name)


def give_to_the_owner(folder: Path) -> None:
    """What was made under sudo is still the service's."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = folder.stat()
        for path in folder.rglob("*"):
            if path.lstat().st_uid == 0 != owner.st_uid:
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
