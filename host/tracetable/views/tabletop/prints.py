"""The overlay, the cards and the pieces as SVG. A cell is 100 units across."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from tracetable.activities import drawing, prompts
from tracetable.activities.common.pictures import sign
from tracetable.activities.common.rounds import their_trace
from tracetable.activities.common.tabletop import Face, ListEntry, Piece
from tracetable.activities.folders import presentation_of
from tracetable.activities.laying import OVERLAY, overlay_of
from tracetable.device.lights import glyphs, palette
from tracetable.language.direction import unmarked
from tracetable.language.language import Language
from tracetable.language.messages import Text, _
from tracetable.views.tabletop.picture_card import Row, picture_card_rows
from tracetable_engine.lesson import Lesson
from tracetable_engine.picture import Mark
from tracetable_hardware.panel import Colour

SMALLEST = 16  # a paragraph's size; a longer one is cut
LETTER, LEADING = 0.47, 1.12  # a letter's width and a line's height, as shares of that size
LIST_LETTERS = 90  # across a list card, under its pictures
LONG_OPTION = 36  # the height of one that has a row to itself
LIST_HEAD = 48  # the height of a list card's heading
TRACE_LINE = 34  # the height of a line of a trace
TRACE_LINES, TRACE_COLUMNS = 10, 5  # with more lines, and no more columns, it is halved
MOST_TRACE_LINES = 30  # on one printed card
NO_FOOTNOTES = {"predicting": "", "tip": ""}
PREDICTING = ("pointed",) * 7  # the question lamps, while the seats predict
GRIDS = {
    "hand": glyphs.HAND,
    "query": glyphs.QUERY,
    "back": glyphs.BACK_ARROW,
}


class Print(NamedTuple):
    """A drawing whose top left corner is at (0, 0)."""

    inside: Markup
    width: int
    height: int


def _lines(language: Language, text: Text, letters: int, most: int | None = None) -> list[str]:
    said = unmarked(language.say(text))
    wrapped = textwrap.wrap(said, letters, max_lines=most, placeholder="…")
    return [language.say(line) for line in wrapped]  # each with its own marks of direction


@cache
def templates(language: Language) -> Environment:
    lines = partial(_lines, language)

    def set_in(text: Text, largest: int, width: int, height: int) -> tuple[int, list[str]]:
        """Return the size and the lines of a paragraph that is to fit a box."""
        for size in range(largest, SMALLEST - 1, -1):
            letters, most = int(width / size / LETTER), int(height / size / LEADING)
            if len(lines(text, letters)) <= most:
                break
        return size, lines(text, letters, most)

    found = drawing.templates(language, Path(__file__).parent)
    found.globals |= {"LIST_LETTERS": LIST_LETTERS, "PREDICTING": PREDICTING}
    found.globals |= {"lines": lines, "set_in": set_in, "LEADING": LEADING, "sign": sign}
    found.globals |= {"css": palette.css, "colours_of": _colours_of}
    found.globals["GRIDS"] = {name: sorted(lit) for name, lit in GRIDS.items()}
    return found


def _colours_of(lights: Iterable[str]) -> list[Colour]:
    known = {str(mark): colour for mark, colour in palette.MARKS.items()} | palette.CARS
    return [known[light] for light in lights]


def _macro(language: Language, name: str, *arguments: Any) -> Markup:
    return Markup(vars(templates(language).get_template("prints.svg").module)[name](*arguments))


def alone(language: Language, drawn: Print) -> Markup:
    return _macro(language, "alone", drawn)


def first_pieces(lesson: Lesson) -> list[Piece]:
    return presentation_of(lesson).tabletop.first_pieces(lesson)


def every_piece(lesson: Lesson) -> Counter[Face]:
    """Count the pieces that a lesson may need, at its start or later."""
    tabletop = presentation_of(lesson).tabletop
    return tabletop.needs(lesson) | Counter(tabletop.spares(prompts.first_setup(lesson)))


def loose_pieces(lesson: Lesson) -> Counter[Face]:
    """Count the pieces that a lesson needs besides its overlay and its number line."""
    rest = every_piece(lesson) - Counter(piece.face for piece in overlay_of(lesson))
    return Counter(face for face in rest.elements() if not face.is_a_number)


def number_line(lesson: Lesson) -> list[Piece]:
    return [piece for piece in first_pieces(lesson) if piece.face.is_a_number]


def rows_of(pieces: Sequence[Piece]) -> range:
    """Return the rows of the grid that a sheet of these pieces covers."""
    rows = [piece.cell.row for piece in pieces]
    return range(min(rows), max(rows) + 1) if rows else range(0)


def piece(language: Language, face: Face) -> Print:
    return Print(_macro(language, "loose", face), 100, 100)


def board(language: Language, pieces: Sequence[Piece], overlay: Sequence[Piece] = ()) -> Print:
    """Draw the cells' names, these pieces where they lie, and the edge of their overlay."""
    return Print(_macro(language, "board", pieces, rows_of(overlay)), 700, 700)


def sheet(language: Language, pieces: Sequence[Piece]) -> Print:
    """Draw an overlay or a number line: just the rows that its pieces are in."""
    rows = rows_of(pieces)
    return Print(_macro(language, "sheet", pieces, rows), 700, 100 * len(rows))


def question_card(language: Language, lesson: Lesson, *, changing: bool = False) -> Print:
    card = presentation_of(lesson).tabletop.card_in_use(lesson, changing=changing)
    return Print(_macro(language, "question_card", card), 700, 200)


def footnotes(lesson: Lesson) -> dict[str, Text]:
    """Return the words at the level card's foot: what is predicted, and a tip on the buttons.

    They are of no use on the smallest table, which has neither the lamps nor those buttons.
    """
    tabletop = presentation_of(lesson).tabletop
    tip = tabletop.tip(prompts.first_setup(lesson))
    return {"predicting": tabletop.predicting(lesson), "tip": tip}


def legend(lesson: Lesson, *, has_caption: bool = False) -> list[tuple[Sequence[str], Text]]:
    """Return the lines of a level card that say what its lights mean."""
    tabletop = presentation_of(lesson).tabletop
    lacking = [([Mark.MISSED], _("A crossed box: no caption. Tell your teacher"))]
    may_lack_it = tabletop.needs_the_caption and not has_caption
    return [*tabletop.lights(prompts.first_setup(lesson)), *lacking * may_lack_it]


def level_card(
    language: Language,
    lesson: Lesson,
    following: Lesson | None,
    overlay: Sequence[Piece] = (),
    *,
    has_footnotes: bool = True,
    has_caption: bool = False,
) -> Print:
    """Draw the level card: how to lay the board out, what it is for, and what its lights mean."""
    shown, pieces = presentation_of(lesson), first_pieces(lesson)
    layout = _in_place_of_a_map(language, lesson) or _macro(
        language, "map_on_a_card", _marked(pieces, overlay), rows_of(overlay), OVERLAY
    )
    rule = prompts.first_rule(lesson)
    words = {
        "story": prompts.story(lesson),
        "rule": shown.tabletop.rule(rule),
        "is_unusual": rule != shown.words.rule,
        **(footnotes(lesson) if has_footnotes else NO_FOOTNOTES),
    }
    lights = legend(lesson, has_caption=has_caption)
    tall = not all(piece.is_on_the_grid for piece in pieces)
    drawn = _macro(
        language, "level_card", prompts.title_of(lesson), layout, tall, words, lights, following
    )
    return Print(drawn, 900, 560)


def level_map(language: Language, lesson: Lesson, overlay: Sequence[Piece]) -> Print:
    """Draw a level card's map by itself, for large print."""
    if instead := _in_place_of_a_map(language, lesson):
        return Print(Markup('<g transform="translate(60 10)">{}</g>').format(instead), 800, 780)
    pieces = first_pieces(lesson)
    top = 10 if all(piece.is_on_the_grid for piece in pieces) else 110
    drawn = _macro(language, "map_alone", _marked(pieces, overlay), rows_of(overlay), OVERLAY, top)
    return Print(drawn, 746, 795 + top)


def _in_place_of_a_map(language: Language, lesson: Lesson) -> Markup | None:
    tabletop = presentation_of(lesson).tabletop
    icon = tabletop.in_place_of_a_map(prompts.first_setup(lesson))
    return icon and _macro(language, "as_large_as_a_map", icon)


def lamps(language: Language, marks: Sequence[str]) -> Print:
    """Draw the lamps of one line of a level card's legend, for large print."""
    return Print(_macro(language, "lamps_alone", _colours_of(marks)), 110, 40)


def _marked(pieces: list[Piece], overlay: Sequence[Piece]) -> list[Piece]:
    """Return a map's pieces. On an overlay, those from the box are loose, with a thick edge."""
    if not overlay:
        return pieces
    return [it._replace(loose=it not in overlay and not it.face.is_a_number) for it in pieces]


def program_cards(
    language: Language, lesson: Lesson, draft: Any = None, *, to_write_on: bool = True
) -> list[Print]:
    """Draw the cards that have the lesson's program, or the trio's `draft`, if it has no pieces."""
    tabletop, drawn = presentation_of(lesson).tabletop, []
    for card in tabletop.program_cards(
        draft or prompts.first_setup(lesson), to_write_on=to_write_on
    ):
        height = LIST_HEAD + card.height
        drawn.append(Print(_macro(language, "program_card", card, LIST_HEAD, height), 900, height))
    return drawn


def one_above_another(cards: Sequence[Print]) -> Print:
    *tops, bottom = accumulate((card.height + 12 for card in cards), initial=0)
    moved = Markup('<g transform="translate(0 {})">{}</g>')
    drawn = (moved.format(top, card.inside) for top, card in zip(tops, cards, strict=True))
    return Print(Markup().join(drawn), 900, bottom - 12)


def list_card(language: Language, lesson: Lesson, *, lamps: bool) -> Print | None:
    """Draw the card that explains the numbered choices, if there are any.

    In Find, those are the lines of the other team's trace. It is no taller than it must be.
    """
    if lamps and lesson.has_a_slip:
        return _trace_card(language, *their_trace(presentation_of(lesson).words, lesson))
    heading, entries = presentation_of(lesson).tabletop.entries(lesson, lamps=lamps)
    if not entries:
        return None
    tops = list(accumulate((_height_of(language, entry) for entry in entries), initial=LIST_HEAD))
    pitches = [LONG_OPTION * _are_long(language, entry) for entry in entries]
    return Print(_macro(language, "list_card", heading, entries, tops, pitches), 900, tops[-1] + 6)


def list_cards(language: Language, lesson: Lesson, *, lamps: bool) -> list[Print]:
    """Draw the list card for paper, where a trace that is too long for a page takes several."""
    if not (lamps and lesson.has_a_slip):
        return [card] if (card := list_card(language, lesson, lamps=lamps)) else []
    headings, rows = their_trace(presentation_of(lesson).words, lesson)
    starts = range(0, len(rows), MOST_TRACE_LINES)
    return [_trace_card(language, headings, rows[at : at + MOST_TRACE_LINES]) for at in starts]


def _trace_card(language: Language, headings: list[Text], rows: list[list[Text]]) -> Print:
    """Draw a trace, in two halves side by side if it is long and narrow."""
    is_halved = len(rows) > TRACE_LINES and len(headings) <= TRACE_COLUMNS
    down = -(-len(rows) // (1 + is_halved))
    parts = [rows[at : at + down] for at in range(0, len(rows), down)]
    height = LIST_HEAD + TRACE_LINE * (down + 1) + 6
    drawn = _macro(language, "trace_card", headings, parts, LIST_HEAD, TRACE_LINE, height)
    return Print(drawn, 900, height)


def _are_long(language: Language, entry: ListEntry) -> bool:
    """Whether each of an entry's options needs a row to itself, as a line of code does."""
    plain = [option.text for option in entry.options if option and not option.icon]
    is_long = any(len(language.say(text)) > LIST_LETTERS // 6 for text in plain)
    return is_long and len(plain) == len(entry.options) and not entry.how


def _height_of(language: Language, entry: ListEntry) -> int:
    if not entry.options:
        return 46
    if _are_long(language, entry):
        return 8 + LONG_OPTION * len(entry.options)
    drawn = [option.text for option in entry.options if option and option.icon]
    letters = LIST_LETTERS // max(len(entry.options), 4)
    written = max((len(_lines(language, text, letters)) for text in drawn), default=0)
    return (87 + 17 * written if drawn else 72) + 28 * bool(entry.how)


def picture_card(language: Language, *, lamps: bool) -> Print:
    return Print(_macro(language, "picture_card", picture_card_rows(lamps=lamps)), 1440, 860)


def picture_row(language: Language, row: Row) -> Print:
    """Draw one row of the picture card without its words, for large print."""
    return Print(_macro(language, "picture_row_alone", row), 430, 110)
