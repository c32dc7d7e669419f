"""One box of pieces for a table: all that is on no overlay, and spares for a teacher's own."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tracetable.activities.common.tabletop import BLANK, Face, Piece
from tracetable.activities.folders import presentation
from tracetable.language.language import Language
from tracetable.views.tabletop import prints
from tracetable_engine.lesson import Lesson
from tracetable_engine.registry import ACTIVITIES

BLANKS = 20
TOKEN = 0.5  # of a cell, across
ACROSS = 13  # pieces to a row, for a laser cutter


def box(lessons: Iterable[Lesson]) -> Counter[Face]:
    """Count a box's pieces: of each, the most that any one lesson needs.

    Only one lesson is out at a time, and what is on its overlay needs no piece.
    """
    faces = Counter[Face]()
    for lesson in lessons:
        faces |= prints.loose_pieces(lesson)
    for activity in ACTIVITIES:
        faces |= Counter(presentation(activity).tabletop.stock())
    return faces + Counter({BLANK: BLANKS})


def number_lines(lessons: Iterable[Lesson]) -> list[list[Piece]]:
    """Return each different number line. One is cut out whole, and serves many lessons."""
    lines = filter(None, map(prints.number_line, lessons))
    return list({tuple(piece.face for piece in line): line for line in lines}.values())


def in_order(faces: Iterable[Face]) -> tuple[list[Face], list[Face]]:
    """Return the pieces, with those of a kind together, and separately the tokens."""
    ordered = sorted(faces, key=lambda face: (face.icon.folder, face.icon.macro))
    tokens = [face for face in ordered if face.window == "none"]
    return [face for face in ordered if face not in tokens], tokens


def cutting_file(lessons: Sequence[Lesson], pitch_mm: float, language: Language) -> str:
    """Return the pieces as an SVG for a laser cutter.

    As in the kit, red is cut and blue engraved.
    """
    pieces, tokens = in_order(box(lessons).elements())
    lines = number_lines(lessons)
    template = prints.templates(language).get_template("cutting.svg")
    drawn = template.render(
        pieces=pieces, tokens=tokens, lines=lines, pitch=pitch_mm, ACROSS=ACROSS, TOKEN=TOKEN
    )
    ink = vars(template.environment.get_template("common/parts.svg").module)["INK"]
    return drawn.replace(ink, "#0000ff")
