"""The lessons for a sweep that is too dear to make over the whole course.

They are the plain lessons below and the practice. Of the others, they are the longest file of
each activity and task, and whichever goes furthest by each of the measures below.
"""

from collections import defaultdict

from tests.rigs.trio import LIBRARY
from tracetable.store.library import PRACTICE
from tracetable.views.tabletop.prints import first_pieces

MEASURES = [
    lambda lesson: len(lesson.title),
    lambda lesson: len(lesson.notes.story),
    lambda lesson: len(first_pieces(lesson)),
]

PLAIN = (
    *("ant", "ant-short", "ant-shadows", "ant-edge", "flowchart", "flowchart-gentle"),
    *("build-a-car", "race-track", *(f"garden-{number}" for number in range(16, 24))),
)
FIRST = [LIBRARY.find(name) for name in (*PLAIN, PRACTICE)]
LATER = [lesson for lesson in LIBRARY.all() if lesson.id not in (*PLAIN, PRACTICE)]


def kind_of(lesson):
    return f"{lesson.traced.name} {'puzzle' if lesson.solver else lesson.kind}"


def by_kind(lessons):
    kinds = defaultdict(list)
    for lesson in lessons:
        kinds[kind_of(lesson)].append(lesson)
    return kinds


def _picked():
    longest = [max(lessons, key=lambda it: len(it.text)) for lessons in by_kind(LATER).values()]
    furthest = [max([*FIRST, *longest, *LATER], key=measure) for measure in MEASURES]
    return list({lesson.id: lesson for lesson in [*FIRST, *longest, *furthest]}.values())


SAMPLE = _picked()
