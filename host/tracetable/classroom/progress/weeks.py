"""Where each class has got to in the course, by the bookmarks of the games that it answered in."""

import sqlite3
from collections import defaultdict

from tracetable.store import course
from tracetable.store.journal.records import bookmark_in
from tracetable_engine.units import Week

BOOKMARKS = """SELECT class, desk, json_extract(body, '$.key') FROM records AS mark
               WHERE kind = 'current' AND json_extract(body, '$.key') LIKE 'week %' AND EXISTS (
                   SELECT 1 FROM records WHERE game = mark.game AND +kind IN ('answer', 'miss')
               ) ORDER BY id"""


class Journey:
    """One class's."""

    def __init__(self) -> None:
        self.latest: Week | None = None
        self._places = defaultdict[str, dict[str, int]](dict)  # the furthest, by week and table

    def note(self, week: Week, desk: str, place: int) -> None:
        self.latest, places = week, self._places[week.id]
        places[desk] = max(place, places.get(desk, 0))

    def tables_that_reached(self, week: Week, place: int = 0) -> int:
        return sum(its >= place for its in self._places[week.id].values())

    @property
    def next_week(self) -> Week | None:
        """None before the course, and after a unit's last week."""
        return self.latest and course.week_called(f"{self.latest.unit}.{self.latest.number + 1}")


def journeys(db: sqlite3.Connection) -> defaultdict[int, Journey]:
    """By class number."""
    found = defaultdict[int, Journey](Journey)
    for class_number, desk, key in db.execute(BOOKMARKS):
        if (bookmark := bookmark_in(key)) and (week := course.week_called(bookmark.week)):
            found[class_number].note(week, desk, bookmark.place)
    return found
