"""What goes on the PDFs for a table with lights: one lesson's overlays, or the box for them all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from tracetable.activities.common.rounds import their_trace
from tracetable.activities.common.tabletop import Face, Piece
from tracetable.activities.common.words import pupil_text
from tracetable.activities.folders import presentation_of
from tracetable.activities.laying import overlay_of
from tracetable.activities.prompts import first_rule, story_and_goal, title_of
from tracetable.language.language import Language
from tracetable.language.messages import Text, _, listed
from tracetable.store.library import Library, built_in_lessons
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.contents import listing
from tracetable.views.paper.roles import cards_of
from tracetable.views.tabletop import box, prints
from tracetable.views.tabletop.picture_card import picture_card_rows
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson
from tracetable_hardware.profile import Profile

BOX, CARDS = _("The box of pieces"), _("Cards for the table")
LARGE_LINES = 15  # of a trace, to a card in large print
WINDOWS = _("Print on tracing paper, or on card with the little windows cut out.")
TRACING = _("Print on tracing paper, and cut on the outlines.")
TAPING = _("For pixels {pitch} mm apart. Cut on the outline, and tape any pieces edge to edge.")
GAPS = {"piece": "{piece}", "pieces": "{pieces}"}  # left for Typst, which does the tiling
PICKING = _("The card of steps. Lay it over the question card, to pick their first wrong step.")
CHANGING = _("Changing card: put it on the question card, or take it off, when that is white.")


def _pieces(faces: Iterable[Face], language: Language) -> Json:
    pieces, tokens = (
        [prints.alone(language, prints.piece(language, face)) for face in some]
        for some in box.in_order(faces)
    )
    return {"pieces": pieces, "tokens": tokens, "token": box.TOKEN}


def _sheets(
    named: Iterable[tuple[Text, Sequence[Piece]]], profile: Profile, language: Language
) -> Json:
    """Return overlays or number lines, for `sheets-to-cut` in cutting.typ."""
    drawn = [(name, prints.sheet(language, pieces)) for name, pieces in named if pieces]
    return {
        "all": [
            {"name": name, "svg": prints.alone(language, sheet), "rows": sheet.height // 100}
            for name, sheet in drawn
        ],
        "how": TRACING,
        "tile": _("overlay, piece {piece} of {pieces}", **GAPS),
        "taping": TAPING.filled(pitch=f"{profile.pitch_mm:g}"),
    }


def level_card(
    lesson: Lesson, following: Lesson | None, profile: Profile, audience: Audience
) -> Json:
    """Return a level card, and the teacher's words for Typst to set on it.

    A line of an SVG cannot mix scripts. In large print only the map is drawn.
    """
    language, overlay = audience.language, overlay_of(lesson)
    words = {
        "title": title_of(lesson),
        "task": story_and_goal(lesson),
        "next": _("Next board: {title}", title=pupil_text(following).title) if following else "",
    }
    if not audience.large:
        blank = replace(lesson, title="", text="", notes=replace(lesson.notes, story=" "))
        card = prints.level_card(language, blank, None, overlay, has_footnotes=profile.lamps)
        return words | {"svg": prints.alone(language, card)}
    tabletop = presentation_of(lesson).tabletop
    footnotes = prints.footnotes(lesson) if profile.lamps else prints.NO_FOOTNOTES
    lights = [*prints.legend(lesson), (prints.PREDICTING, footnotes["predicting"])]
    return words | {
        "svg": prints.alone(language, prints.level_map(language, lesson, overlay)),
        "rule": tabletop.rule(first_rule(lesson)),
        "lights": [
            (prints.alone(language, prints.lamps(language, marks)), meaning)
            for marks, meaning in lights
            if meaning
        ],
        "tip": footnotes["tip"],
    }


def list_cards(lessons: Iterable[Lesson], profile: Profile, audience: Audience) -> list[Json]:
    """Return each distinct list card and its lessons' titles, for `list-card` in cutting.typ."""
    language, shared = audience.language, dict[prints.Print, list[Text]]()
    if audience.large:
        return [card for lesson in lessons for card in _lists_in_words(lesson, profile)]
    for lesson in lessons:
        for card in prints.list_cards(language, lesson, lamps=profile.lamps):
            shared.setdefault(card, []).append(pupil_text(lesson).title)
    tallest_first = sorted(shared, key=lambda card: -card.height)  # so that rows waste little
    return [
        {"svg": prints.alone(language, it), "title": listed(shared[it])} for it in tallest_first
    ]


def program_cards(
    lessons: Iterable[Lesson], audience: Audience, *, to_write_on: bool = True
) -> list[Json]:
    """Return the cards that have these lessons' programs, for `list-card` in cutting.typ."""
    return [
        {"svg": prints.alone(audience.language, card), "title": title_of(lesson)}
        for lesson in lessons
        for card in prints.program_cards(audience.language, lesson, to_write_on=to_write_on)
    ]


def _lists_in_words(lesson: Lesson, profile: Profile) -> list[Json]:
    shown, title = presentation_of(lesson), {"title": pupil_text(lesson).title}
    if profile.lamps and lesson.has_a_slip:
        headings, rows = their_trace(shown.words, lesson)
        some = (rows[at : at + LARGE_LINES] for at in range(0, len(rows), LARGE_LINES))
        return [
            title | {"heading": _("Their trace"), "headings": headings, "rows": it} for it in some
        ]
    card = listing(*shown.tabletop.entries(lesson, lamps=profile.lamps))
    return [title | card] if card else []


def changing_cards(
    lessons: Iterable[Lesson], profile: Profile, language: Language
) -> list[tuple[str, Text]]:
    """Return each card that these lessons' tasks lay over the question card, and when they do."""
    cards = {
        prints.alone(language, prints.question_card(language, lesson, changing=True)): (
            CHANGING if lesson.changes_a_program else PICKING
        )
        for lesson in lessons
        if profile.lamps and presentation_of(lesson).tabletop.changing_card
    }
    return [*cards.items()]


def picture_card(profile: Profile, audience: Audience) -> str | list[tuple[str, Text]]:
    """Return the picture card: one drawing, or in large print each row's drawing and its words."""
    language, lamps = audience.language, profile.lamps
    if audience.large:
        rows = chain(*picture_card_rows(lamps=lamps))
        return [(prints.alone(language, prints.picture_row(language, it)), it.words) for it in rows]
    return prints.alone(language, prints.picture_card(language, lamps=lamps))


def role_cards(lessons: Iterable[Lesson], audience: Audience) -> list[Json]:
    """Return role cards for each activity that has several roles, with its first lesson's rule."""
    firsts: dict[str, Lesson] = {}
    for lesson in lessons:
        if lesson.activity.roles[1:]:
            firsts.setdefault(lesson.activity.name, lesson)
    return [cards_of(lesson, pair) for pair in audience.pairs for lesson in firsts.values()]


def overlays(
    lesson: Lesson, following: Lesson | None, profile: Profile, audience: Audience
) -> Json:
    """Return all the prints that a table needs to play this lesson without the box of pieces."""
    language = audience.language
    sheets = [(title_of(lesson), overlay_of(lesson)), ("", prints.number_line(lesson))]
    cards = {"card": prints.question_card(language, lesson)} if profile.lamps else {}
    return {
        "say": {
            "card": _("question card, piece {piece} of {pieces}", **GAPS),
            "how": TAPING.filled(pitch=f"{profile.pitch_mm:g}"),
            "windows": WINDOWS,
            "loose": _("{title}: pieces to move", title=title_of(lesson)),
        },
        "pitch": profile.pitch_mm,
        "sheets": _sheets(sheets, profile, language),
        "changing": changing_cards([lesson], profile, language),
        "lists": program_cards([lesson], audience) + list_cards([lesson], profile, audience),
        "picture_card": picture_card(profile, audience),
        "level": level_card(lesson, following, profile, audience),
        **{name: prints.alone(language, card) for name, card in cards.items()},
        **_pieces(prints.loose_pieces(lesson).elements(), language),
    }


def pieces(library: Library, profile: Profile, language: Language) -> Json:
    lines = [("", line) for line in box.number_lines(built_in_lessons())]
    return {
        "title": BOX,
        "lines": _sheets(lines, profile, language),
        "how": WINDOWS,
        "pitch": profile.pitch_mm,
        **_pieces(box.box(built_in_lessons()).elements(), language),
    }


def every_overlay(lessons: Iterable[Lesson], profile: Profile, language: Language) -> Json:
    named = [(title_of(lesson), overlay_of(lesson)) for lesson in lessons]
    return {"title": CARDS, "pitch": profile.pitch_mm, "sheets": _sheets(named, profile, language)}


def cards(library: Library, profile: Profile, audience: Audience) -> Json:
    """Return the picture card, role cards, the level cards, and each question card once.

    A table with no caption gets none for the lessons that need one.
    """
    lessons = [
        lesson
        for lesson in library.all()
        if profile.caption or not presentation_of(lesson).tabletop.needs_the_caption
    ]
    return {
        "title": CARDS,
        "pitch": profile.pitch_mm,
        "picture_card": picture_card(profile, audience),
        "roles": role_cards(lessons, audience),
        "levels": [level_card(it, library.get(it.next), profile, audience) for it in lessons],
        "lists": program_cards(lessons, audience, to_write_on=False)
        + list_cards(lessons, profile, audience),
        "cards": question_cards(lessons, profile, audience.language),
    }


def question_cards(
    lessons: Sequence[Lesson], profile: Profile, language: Language
) -> list[tuple[str, Text]]:
    """Return each distinct question card with its lessons' titles, and the cards laid over them."""
    shared = dict[str, list[Text]]()
    for lesson in lessons if profile.lamps else ():
        card = prints.alone(language, prints.question_card(language, lesson))
        shared.setdefault(card, []).append(pupil_text(lesson).title)
    return [
        *(
            (card, _("Question card for: {lessons}", lessons=listed(titles)))
            for card, titles in shared.items()
        ),
        *changing_cards(lessons, profile, language),
    ]
