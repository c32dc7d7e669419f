"""Finds each activity's folder, and the example lessons and the editor in it."""

from pathlib import Path

from tracetable_engine.registry import ACTIVITIES


def folder_of(activity: str) -> Path:
    return Path(__file__).parent / activity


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
