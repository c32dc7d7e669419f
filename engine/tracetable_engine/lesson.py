"""A lesson: one activity, set up by a TOML text."""

from dataclasses import dataclass, field
from typing import Any

from tracetable_engine.activity import Activity, Json, Progress, Solver, Trials
from tracetable_engine.notes import Notes, read_notes
from tracetable_engine.reading.faults import either
from tracetable_engine.reading.section import open_document
from tracetable_engine.registry import ACTIVITIES


@dataclass(frozen=True)
class Lesson:
    activity: Activity[Any, Any] = field(repr=False)
    title: str
    setup: Any  # the activity's own: a walk, a chart or a track
    notes: Notes
    next: str  # the lesson that follows, if any
    id: str = field(compare=False)
    text: str = field(compare=False, repr=False)

    def key(self) -> Json:
        """The whole run by the rules."""
        return {"activity": self.activity.name, **self.activity.key(self.setup)}

    @property
    def solver(self) -> Solver[Any] | None:
        """Only a puzzle has one."""
        solver = self.activity.solver
        return solver if solver and solver.is_puzzle(self.setup) else None

    def trials(self, progress: Progress = lambda _: None) -> Trials:
        """Solve this puzzle, which may be slow."""
        assert self.solver
        return self.solver.trials(self.setup, progress)


def read_lesson(text: str, id: str, source: str | None = None) -> Lesson:
    """The lesson in this text. Raises Refused, naming `source`, with all of its faults."""
    file = open_document(text, source or id)
    file.need("activity", "a lesson", f'as in activity = "ant" ({either(ACTIVITIES)})')
    name = file.word("activity", ACTIVITIES)
    title, following, notes = file.text("title", id), file.text("next"), read_notes(file)
    if name is None:
        file.ignore_the_rest = True  # which keys belong depends on the activity
        file.finish()
    activity = ACTIVITIES[str(name)]
    setup = activity.read(file)
    file.finish()
    return Lesson(activity, title, setup, notes, following, id, text)
