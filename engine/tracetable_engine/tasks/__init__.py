"""Find, Mend and Make. Each is written once, and turns any activity into another to be played."""

from collections.abc import Callable
from typing import Any

from tracetable_engine.activity import Activity
from tracetable_engine.reading.section import Section
from tracetable_engine.tasks.find import Find, read_find
from tracetable_engine.tasks.make import Make, read_make
from tracetable_engine.tasks.mend import Mend, read_mend

Task = Find | Mend | Make
Reader = Callable[[Section, Activity[Any, Any]], tuple[Any, Task | None]]  # its setup, and the task

TRACE = "trace"
READERS: dict[str, Reader] = {
    TRACE: lambda file, traced: (traced.read(file), None),
    Find.kind: read_find,
    Mend.kind: read_mend,
    Make.kind: read_make,
}


def read_program(file: Section, traced: Activity[Any, Any], kind: object) -> Any:
    """Read a lesson's program as this kind of task would, with no check of the task itself."""
    has_a_goal = kind in (Mend.kind, Make.kind)
    return traced.workshop.read(file) if has_a_goal and traced.workshop else traced.read(file)
