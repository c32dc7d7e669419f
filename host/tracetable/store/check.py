"""What `tracetable check` finds out about a lesson that reads without a fault."""

from collections.abc import Callable, Iterable, Iterator

from tracetable.store.library import Library
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson

Progress = Callable[[Iterator[bool], int], Iterable[bool]]


def findings(lesson: Lesson, library: Library, progress: Progress = lambda work, _: work) -> Json:
    found: Json = {"id": lesson.id, "activity": lesson.activity.name, "title": lesson.title}
    warnings = []
    if trials := lesson.activity.trials(lesson.setup):
        total = trials.total
        solutions = sum(progress(trials.verdicts, total))
        found |= {"arrangements": total, "solutions": solutions}
        if solutions == 0:
            why = lesson.activity.unplayable(lesson.setup)
            return found | {"warnings": [f"It cannot be played: {why}"]}
        if solutions > total / 2:
            warnings.append("More than half of the arrangements solve it, so guessing will do.")
    warnings += lesson.activity.warnings(lesson.setup)
    if lesson.next and not library.get(lesson.next):
        warnings.append(f'"next" names "{lesson.next}", but no such lesson can be played.')
    return found | {"warnings": warnings}


def in_words(found: Json) -> list[str]:
    if "solutions" not in found:
        return ["It has no faults, and plays to its end."]
    return [f"Arrangements that solve it: {found['solutions']:,} of {found['arrangements']:,}."]
