"""Every caption of every built-in lesson fits the display whole, in every language."""

import re
from dataclasses import replace
from itertools import product

import pytest

from tests.rigs.trio import LIBRARY, positions
from tracetable.activities.common.pictures import Sketch
from tracetable.activities.common.words import pupil_text
from tracetable.activities.situations import (
    caption_of,
    interlude_caption,
    with_a_hint,
    with_a_reply,
)
from tracetable.activities.situations.forms import Caption
from tracetable.device.caption import lettering
from tracetable.device.caption.dots import dots
from tracetable.device.caption.lines import wrap
from tracetable.device.caption.pages import SKETCH, pages
from tracetable.language.direction import unmarked
from tracetable.language.language import ENGLISH, Language
from tracetable.language.languages import Languages
from tracetable.language.messages import Message, Series
from tracetable.table.ignored import Ignored

LANGUAGES = Languages().all()


def words(*texts, language=ENGLISH):
    return unmarked(" ".join(map(language.say, texts))).split()


def wording(text):
    """All that decides the words of a caption, or of a part of one."""
    match text:
        case Message():
            return f"{text.english}|{text.context}|{text.plural}|{wording([*text.gaps.values()])}"
        case Series():
            return wording([*text.parts, text.between])
        case Caption():
            return wording([*vars(text).values()])
        case Sketch():
            return f"sketch {wording(text.text)}"
        case list() | tuple():
            return f"[{'|'.join(map(wording, text))}]"
        case Language():
            return text.code
    return str(text)


def widest_of_each_kind(captions):
    """Of those that differ only in their digits, the one with the fewest of the narrow 1.

    A plural's count is kept as it is, since it picks the words.
    """
    worded = {wording(it): it for it in captions}
    by_width = sorted(worded.items(), key=lambda it: -it[0].count("1"))
    digits = re.compile(r"(', \d+\))|\d")
    return {digits.sub(lambda at: at[1] or "0", said): it for said, it in by_width}.values()


@pytest.fixture(scope="module", params=LIBRARY.all(), ids=lambda lesson: lesson.id)
def lesson(request):
    return request.param


@pytest.fixture(scope="module")
def captions(lesson):
    """At every position, with each reply and each hint."""
    captions = []
    for table in positions(lesson):
        caption, whys = caption_of(table), {table.latest.ignored, Ignored.OUT_OF_TURN} - {None}
        captions += [caption, *(with_a_reply(caption, table, why) for why in whys)]
        captions += [with_a_hint(caption, table, tries) for tries in range(4)]
        captions += [interlude_caption(lesson, still) for still in table.game.interlude]
    return captions


def assert_it_fits(caption, language):
    shown = pages(caption, language)
    lines = [line for page in shown for line in page.lines]
    assert len(shown) <= (2 if language is ENGLISH else 3)
    assert all(1 <= len(page.lines) <= page.ruling.lines <= 5 for page in shown)
    left = " ".join(lines).split()
    meant = words(caption.head, caption.reply, *caption.body, caption.foot, language=language)
    for word in meant:
        assert word in left, lines
        left.remove(word)
    assert all(word in meant for word in left if "…" in word), lines  # so none was cut short
    first = shown[0]
    beside = first.lines[len(first.lines) - first.foot :] if first.sketch else ()
    assert all(lettering.width(line) <= 128 - SKETCH for line in beside)
    assert all(lettering.width(line) <= 128 for line in lines)


def test_at_every_position_all_of_it_fits_in_every_language(captions):
    kinds = widest_of_each_kind(captions)
    for language, caption in product(LANGUAGES, kinds):
        assert_it_fits(replace(caption, reply_in=language), language)
    sketched = {it.sketch and (it.sketch.lines, it.sketch.solids): it for it in captions}.values()
    drawn = {page for caption in (*kinds, *sketched) for page in pages(caption, ENGLISH)}
    assert all(any(dots(page)) for page in drawn)


def test_a_hint_never_hides_the_question(lesson, captions):
    asking = {wording(it.asked): it for it in captions if it.asked}
    questions = widest_of_each_kind(Caption(it.head, asked=it.asked) for it in asking.values())
    for caption, hint in product(questions, pupil_text(lesson).hints):
        hinting = Caption(caption.head, [caption.asked], asked=caption.asked, more=[hint])
        for language in LANGUAGES:
            _first, *later = pages(hinting, language)
            asked = " ".join(words(caption.asked, language=language))
            assert later and all(page.head for page in later), (caption.asked, hint)
            assert all(" ".join(page.lines[: page.head]) in asked for page in later)


def test_the_story_and_each_hint_are_shown_whole(lesson):
    shown = (
        " ".join(page.lines)
        for table in positions(lesson)
        for page in pages(caption_of(table), ENGLISH)
    )
    assert any(lesson.notes.story in page for page in shown)
    assert all(len(wrap(hint)) <= 5 for hint in lesson.notes.hints)


def test_every_swap_names_the_new_role(lesson):
    swaps = [caption_of(table) for table in positions(lesson) if table.game.swapping]
    assert all(words(*caption.body)[-1] != "role:" for caption in swaps)
