"""Finds each activity's folder, and the example lessons in it."""

from pathlib import Path

from tracetable_engine.registry import ACTIVITIES


def folder_of(activity: str) -> Path:
    return Path(__file__).parent / activity


def examples() -> dict[str, Path]:
    """Each kind of lesson that a teacher can start from, and its commented file."""
    files = (sorted(folder_of(activity).glob("examples/*.toml")) for activity in ACTIVITIES)
    return {file.stem: file for of_one_activity in files for file in of_one_activity}
