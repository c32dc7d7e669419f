"""How far a table has got in a week of the course."""

from typing import NamedTuple

from tracetable.table.passed_on import origin_of
from tracetable_engine.units import Week


class Bookmark(NamedTuple):
    week: str  # its id
    place: int  # in the week's route. It stays put while the table takes the easier way in

    def is_at(self, week: Week, lesson: str) -> bool:
        """What was passed on stands in for the lesson that it was made in."""
        origin = origin_of(lesson)
        return week.route[self.place : self.place + 1] == (origin.lesson if origin else lesson,)

    def after(self, week: Week, lesson: str) -> str:
        """The lesson that follows this one, if any does."""
        return next(iter(week.route[self.place + self.is_at(week, lesson) :]), "")


def bookmark_at(week: Week | None, lesson: str, was: Bookmark | None = None) -> Bookmark | None:
    """None if the lesson is not one of the week's, which the table then leaves."""
    if origin_of(lesson):
        return was
    if week is None or lesson not in week.at_the_tables:
        return None
    if lesson in week.route:
        return Bookmark(week.id, week.route.index(lesson))
    return was or Bookmark(week.id, 0)
