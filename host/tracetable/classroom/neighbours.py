"""Other answers for neighbours: each table is set the variant that has its own number."""

from tracetable.classroom.station import Station
from tracetable.store.library import Library
from tracetable_engine.lesson import Lesson
from tracetable_engine.variants import has_variants, variant_in_a_row


def lesson_for(station: Station, wanted: Lesson | None, library: Library) -> Lesson | None:
    """The one to vary: that which is wanted, or else the table's own."""
    if wanted or not (table := station.table):
        return wanted
    return library.get(table.game.lesson.id)


def its_own_variant(station: Station, wanted: Lesson | None, library: Library) -> Lesson | None:
    lesson = lesson_for(station, wanted, library)
    if not (lesson and has_variants(lesson)):
        return None
    return variant_in_a_row(lesson, int(station.number))
