"""Reading a person's file, and where the data folder is."""

import os
from pathlib import Path

from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import MOST_BYTES, decode


def data_folder(given: Path | None) -> Path:
    if given:
        return given
    if named := os.environ.get("TRACETABLE_DATA"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("tracetable", appauthor=False)


def read_text(path: Path) -> str:
    """The file's text, however it was saved. A huge file is refused without being read."""
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else (error.strerror or "").lower()
        mend = "Give the path of a text file that you may read."
        raise Refused(str(path), f"this cannot be read: {cause}. {mend}") from None


def looks_like_a_path(name: str) -> bool:
    return any(mark in name for mark in "/\\.") or os.path.isfile(name)  # noqa: PTH113
