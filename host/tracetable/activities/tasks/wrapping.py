"""How a task's presentation falls back on its activity's own.

A task's state holds the activity's state as its `run`. A task's words and tabletop define only what
the task changes. All else is the activity's, and `unwrapping` hands it the run.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import Any, TypeVar

from tracetable.activities.common.paper import Key, Sheet
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.tabletop import Tabletop
from tracetable.activities.common.words import Words
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.bench import Bench
from tracetable_engine.tasks.find import FindState

Result = TypeVar("Result")


def unwrapping(function: Callable[..., Result]) -> Callable[..., Result]:
    """An activity's function, made to take a task's state wherever it takes its own."""

    def call(*arguments: object, **keywords: object) -> Result:
        unwrapped = (it.run if isinstance(it, FindState | Bench) else it for it in arguments)
        return function(*unwrapped, **keywords)

    return call


def wrap(
    own: Presentation,
    words: Words[Any, Any],
    tabletop: Tabletop[Any, Any],
    key_note: Callable[[Presentation, Lesson], str],
    sheet: Callable[[Presentation, Lesson], Sheet],
) -> Presentation:
    """An activity's `own` presentation under a task. Its key is that of the run that works."""

    def key(lesson: Lesson) -> Key:
        plain = own.key(lesson.as_traced(lesson.solved()))
        return plain._replace(notes=[key_note(own, lesson), *plain.notes])

    _fall_back(words, own.words)
    _fall_back(tabletop, own.tabletop)
    return replace(
        own,
        words=words,
        tabletop=tabletop,
        key=key,
        task_sheet=lambda lesson: sheet(own, lesson),
        glyphs=unwrapping(own.glyphs),
        legend=unwrapping(own.legend),
    )


def _fall_back(of_the_task: object, of_the_activity: object) -> None:
    """Give a task's words or tabletop all that the activity's defines and the task's does not."""
    for name in _defined_by(of_the_activity) - _defined_by(of_the_task):
        value = getattr(of_the_activity, name)
        setattr(of_the_task, name, unwrapping(value) if callable(value) else value)


def _defined_by(instance: object) -> set[str]:
    """The public names that an instance or its classes set, not counting the defaults' class."""
    classes = takewhile(lambda cls: cls not in (Words, Tabletop), type(instance).__mro__)
    return {
        name for owner in (instance, *classes) for name in vars(owner) if not name.startswith("_")
    }
