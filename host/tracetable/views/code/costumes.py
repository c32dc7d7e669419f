"""Our own drawings, as Scratch's backdrop and costumes."""

import re
from typing import NamedTuple

from tracetable.activities import drawing
from tracetable.activities.common.code.tree import Stage
from tracetable.activities.common.code.walking import MIDDLE, STRIDE
from tracetable.activities.common.pictures import Icon
from tracetable.language.language import Language
from tracetable_engine.lesson import Lesson

SCALE = STRIDE / 100
LETTERING = 'font-family="Sans Serif" font-weight="700" text-anchor="middle" fill="#1d2440"'


class Costume(NamedTuple):
    svg: str
    width: int
    height: int


def backdrop(lesson: Lesson, stage: Stage, language: Language) -> Costume:
    whole = drawing.board(language, lesson, stage.board, paper=stage.plain, scenery=True)
    board = re.sub("</?svg[^>]*>", "", whole)
    left, top = 240 + MIDDLE[0] - 3.5 * STRIDE, 180 - MIDDLE[1] - 3.5 * STRIDE
    ground = '<rect width="480" height="360" fill="#fff8ea"/>'
    return _picture(480, 360, f"translate({left} {top})", board, ground)


def costume(part: Icon, language: Language, *, turns: bool) -> Costume:
    """Return a costume. Our drawings face north, and one that turns in Scratch must face east."""
    placing = f"translate({STRIDE / 2} {STRIDE / 2}) rotate({90 * turns})"
    return _picture(STRIDE, STRIDE, placing, drawing.inside(language, part))


def _picture(width: int, height: int, placing: str, inside: str, ground: str = "") -> Costume:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    group = f'<g transform="{placing} scale({SCALE})" stroke-linejoin="round" {LETTERING}>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{ground}{group}{inside}</g></svg>'
    return Costume(svg, width, height)
