"""What `tracetable check` finds out about a lesson that reads without a fault."""

from collections.abc import Callable, Iterable, Iterator

from tracetable.lessons.library import Library, puzzle_of
from tracetable_engine.activity import Json
from tracetable_engine.garden.solver import UNSOLVABLE, Layout, count_arrangements, verdicts
from tracetable_engine.lesson import Lesson

Verdicts = Iterator[tuple[Layout, bool]]
Progress = Callable[[Verdicts, int], Iterable[tuple[Layout, bool]]]


def findings(lesson: Lesson, library: Library, progress: Progress = lambda work, _: work) -> Json:
    found: Json = {"id": lesson.id, "activity": lesson.activity.name, "title": lesson.title}
    warnings = []
    if puzzle := puzzle_of(lesson):
        total = count_arrangements(puzzle.tray, len(puzzle.slots))
        solutions = sum(solves for _, solves in progress(verdicts(puzzle), total))
        found |= {"arrangements": total, "solutions": solutions}
        if solutions == 0:
            return found | {"warnings": [f"It cannot be played: {UNSOLVABLE}"]}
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
