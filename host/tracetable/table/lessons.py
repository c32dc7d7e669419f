"""How a table's lesson stands to the others: its editions, its variants and its level."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from tracetable.table.bookmark import Bookmark
from tracetable_engine.lesson import Lesson
from tracetable_engine.units import Week
from tracetable_engine.variants import (
    HIGHEST,
    has_variants,
    is_variant_of,
    variant,
    variant_in_a_row,
)


class Lessons(Protocol):
    """The lessons that a table can go on to, and offer in its menu."""

    @property
    def files(self) -> Mapping[str, object]:
        """The teacher's own lesson files, by name."""

    def all(self) -> list[Lesson]: ...

    def get(self, name: str) -> Lesson | None: ...

    def read(self, name: str) -> Lesson | None: ...

    def is_checking(self, name: str) -> bool: ...

    def leading_to(self, name: str) -> Lesson | None: ...

    def weeks(self) -> tuple[Week, ...]: ...


def latest_edition(lesson: Lesson, library: Lessons) -> Lesson:
    """Return the lesson as its file now reads, in the same variant: itself, if unchanged."""
    now = library.get(lesson.id)
    if not now or is_variant_of(lesson, now):
        return lesson
    if lesson.variant and has_variants(now):
        now = variant(now, lesson.variant)
    return lesson if now.text == lesson.text else now


def plays_the_same(one: Lesson, other: Lesson, library: Lessons) -> bool:
    """Whether two lessons play alike. A built-in lesson may be reworded, and its games go on."""
    is_built_in = one.id == other.id and one.id not in library.files
    is_alike = is_built_in and (one.setup, one.task) == (other.setup, other.task)
    is_same_kind = (one.variant, one.made_by) == (other.variant, other.made_by)
    return is_same_kind and (is_alike or one.text == other.text)


def original_of(lesson: Lesson, library: Lessons) -> Lesson | None:
    """Return the lesson that more variants of this one are made from, if there are any."""
    if lesson.variant is None:
        return lesson if has_variants(lesson) else None
    listed = library.get(lesson.id)
    return listed if listed and is_variant_of(lesson, listed) else None


def variant_after(lesson: Lesson, original: Lesson) -> Lesson:
    return variant_in_a_row(original, (lesson.variant or 0) % HIGHEST + 1)


class Level(NamedTuple):
    number: int
    of: int

    @property
    def is_last(self) -> bool:
        return self.number == self.of


def level_in_a_week(week: Week, bookmark: Bookmark) -> Level | None:
    return None if bookmark.is_aside else Level(bookmark.place + 1, len(week.route))


def level_in_a_chain(lesson: Lesson, library: Lessons) -> Level | None:
    """Return a lesson's level in its chain of `next` lessons.

    None if it stands alone, or if the chain is a ring or ends in a puzzle that is being checked.
    """
    ahead = _chain(lesson, lambda current: library.get(current.next))
    if library.get(ahead[-1].next) or library.is_checking(ahead[-1].next):
        return None
    number = len(_chain(lesson, lambda current: library.leading_to(current.id)))
    level = Level(number, of=number + len(ahead) - 1)
    return level if level.of > 1 else None


def _chain(first: Lesson, link: Callable[[Lesson], Lesson | None]) -> list[Lesson]:
    chain = [first]
    while (lesson := link(chain[-1])) and all(lesson.id != earlier.id for earlier in chain):
        chain.append(lesson)
    return chain
