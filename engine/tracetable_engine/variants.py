"""A lesson's variants: the same idea with other answers, by number.

Each is an ordinary lesson with its lesson's name, so that any release can play and count it.
A comment on its first line says which it is. Variant N is the same in every release.
"""

import re
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from typing import Any

from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.registry import VARIATIONS
from tracetable_engine.variant_notes import notes_for_a_variant

HIGHEST = 999_999
MOST = 100  # that differ. After its last, a lesson's variants come round again
_FIRST_LINE = re.compile(r"# Variant ([1-9][0-9]{0,5}) of ([0-9a-f]{16})\n")


def variant(lesson: Lesson, number: int) -> Lesson:
    """Raises Refused if the lesson has none, or if no variant has this number."""
    if not 1 <= number <= HIGHEST:
        raise Refused(lesson.id, f"there is no variant {number}. Give 1 to {HIGHEST:,}.")
    if not has_variants(lesson):
        raise Refused(lesson.id, f"this lesson has no variants: {_why_none(lesson)}")
    return _variant(lesson.text, lesson.id, number)


def has_variants(lesson: Lesson) -> bool:
    return _may_vary(lesson) and _has_others(lesson.text, lesson.id)


def number_of(lesson: Lesson) -> int | None:
    """Which variant this is, if it is one."""
    found = _FIRST_LINE.match(lesson.text)
    return int(found[1]) if found else None


def is_variant_of(one: Lesson, lesson: Lesson) -> bool:
    """Whether it was made from this very text."""
    found = _FIRST_LINE.match(one.text)
    return found is not None and found[2] == _fingerprint(lesson.text)


def _may_vary(lesson: Lesson) -> bool:
    return lesson.activity.name in VARIATIONS and not lesson.solver


def _why_none(lesson: Lesson) -> str:
    if not _may_vary(lesson):
        return "only a program that is given whole, to be traced, can be varied. Use it as it is."
    return "no change gives other answers and keeps its idea. Use it as it is."


@lru_cache(maxsize=256)
def _has_others(text: str, id: str) -> bool:
    return bool(_others(read_lesson(text, id), 1))


def _others(lesson: Lesson, count: int) -> list[Any]:
    return list(islice(VARIATIONS[lesson.activity.name].others(lesson.setup), count))


@lru_cache(maxsize=256)
def _variant(text: str, id: str, number: int) -> Lesson:
    from tracetable_engine.writing import lesson_data, write_toml

    lesson, place = read_lesson(text, id), (number - 1) % MOST
    setups = _others(lesson, place + 1)
    notes = notes_for_a_variant(lesson.notes, VARIATIONS[lesson.activity.name].words)
    varied = replace(lesson, setup=setups[place % len(setups)], notes=notes)
    first_line = f"# Variant {number} of {_fingerprint(text)}\n"
    return read_lesson(first_line + write_toml(lesson_data(varied)), id)


def _fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]
