"""Another like this: the variant that follows the one on a table."""

from tracetable_engine.lesson import Lesson
from tracetable_engine.variants import (
    HIGHEST,
    has_variants,
    is_variant_of,
    variant_in_a_row,
)


def original_of(lesson: Lesson, listed: Lesson | None) -> Lesson | None:
    """What more variants are made from, if there are any. `listed` has this lesson's name."""
    if lesson.variant is None:
        return lesson if has_variants(lesson) else None
    return listed if listed and is_variant_of(lesson, listed) else None


def variant_after(lesson: Lesson, original: Lesson) -> Lesson:
    return variant_in_a_row(original, (lesson.variant or 0) % HIGHEST + 1)
