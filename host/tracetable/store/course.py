"""The course that comes with TraceTable. Its files are read when they are first wanted."""

from functools import cache
from pathlib import Path

import tracetable_engine
from tracetable_engine.reading.faults import Refused, either
from tracetable_engine.units import Unit, Week, read_unit

FOLDER = Path(tracetable_engine.__file__).parent / "course"


@cache
def units() -> tuple[Unit, ...]:
    numbered = {int(path.stem.removeprefix("unit-")): path for path in FOLDER.glob("unit-*.toml")}
    return tuple(
        read_unit(path.read_text(encoding="utf-8"), number, str(path))
        for number, path in sorted(numbered.items())
    )


def unit_numbered(number: int) -> Unit:
    known = {unit.number: unit for unit in units()}
    if number not in known:
        raise Refused(f"Unit {number}", f"the course has no such unit. Use {either(known)}.")
    return known[number]


def weeks() -> tuple[Week, ...]:
    return tuple(week for unit in units() for week in unit.weeks)


def week_called(id: str) -> Week | None:
    return next((week for week in weeks() if week.id == id), None) if id else None


def lesson_names() -> list[str]:
    """Return the course's lesson names, in order of first use."""
    return list(dict.fromkeys(name for week in weeks() for name in week.every_lesson))
