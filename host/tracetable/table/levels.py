"""Where a lesson stands among those that lead from one to the next."""

from collections.abc import Callable
from typing import NamedTuple

from tracetable.table.table import Table
from tracetable_engine.lesson import Lesson


class Level(NamedTuple):
    number: int
    of: int

    @property
    def is_last(self) -> bool:
        return self.number == self.of


def level_of(table: Table) -> Level | None:
    """None if it stands alone, or if no end is in sight: a ring, or a puzzle being checked."""
    library, lesson = table.library, table.game.lesson
    if (bookmark := table.sitting.bookmark) and (week := table.week):
        return None if bookmark.is_aside else Level(bookmark.place + 1, len(week.route))
    ahead = _chain(lesson, lambda it: library.get(it.next))
    if library.get(ahead[-1].next) or library.is_checking(ahead[-1].next):
        return None
    # Where two lead to one lesson, the first that is listed counts, which is the built-in one.
    before = {to.id: it for it in library.at_hand()[::-1] if (to := library.get(it.next))}
    number = len(_chain(lesson, lambda it: before.get(it.id)))
    level = Level(number, of=number + len(ahead) - 1)
    return level if level.of > 1 else None


def _chain(first: Lesson, link: Callable[[Lesson], Lesson | None]) -> list[Lesson]:
    chain = [first]
    while (lesson := link(chain[-1])) and all(lesson.id != it.id for it in chain):
        chain.append(lesson)
    return chain
