"""A frame as coloured text, with what the printed pieces would show written in its cells."""

from rich.text import Text

from tracetable.activities.folders import presentation_of
from tracetable.device.lights.glyphs import HAND
from tracetable.device.lights.palette import css
from tracetable.device.lights.scene import place
from tracetable.language.language import Language
from tracetable.language.messages import _, pgettext
from tracetable.table.table import Table
from tracetable_engine.board import ALL_CELLS, COLUMNS, HEADINGS, SIDE, Cell
from tracetable_engine.game import ALL_SEATS, Phase
from tracetable_engine.picture import Mark
from tracetable_hardware.panel import (
    CHOICE_STRIP,
    COMPASS,
    QUESTION_STRIP,
    SEAT_LAMPS,
    Colour,
    Frame,
)

ARROWS = dict(zip(HEADINGS, "^>v<", strict=True))
POINTS = [
    pgettext("the initial of north", "N"),
    pgettext("the initial of east", "E"),
    pgettext("the initial of south", "S"),
    pgettext("the initial of west", "W"),
]
BLACK = pgettext("the initial on a black square", "B")
MARKS = {Mark.WHITE: ".", Mark.COUNTED: "#", Mark.SLOT: "?"}


def lamps(table: Table, state: object, frame: Frame, language: Language) -> Text:
    glyphs, say = _glyphs(table, state, language), language.say
    north, east, south, west = (
        _lamp(say(name), frame[pixel]) for name, pixel in zip(POINTS, COMPASS, strict=True)
    )
    text = Text.assemble(" " * 16, north, "\n", no_wrap=True)
    for row in reversed(range(SIDE)):
        text.append(*(west if row == 3 else (" ",))).append(f" {row + 1}")
        for cell in ALL_CELLS[row * SIDE : (row + 1) * SIDE]:
            text.append(*_lamp(glyphs.get(cell, "")[:4].center(4), frame[place(cell)]))
        text.append(" ").append(*(east if row == 3 else ("",))).append("\n")
    text.append("   " + "".join(column.center(4) for column in COLUMNS) + "\n" + " " * 16)
    text.append(*south).append("\n")
    for name, strip in ((_("question"), QUESTION_STRIP), (_("choice"), CHOICE_STRIP)):
        text.append(f" {say(name):<9}")
        for pixel in strip:
            text.append(*_lamp(" o " if max(frame[pixel]) > 100 else " . ", frame[pixel]))
        text.append("\n")
    for seat, pixel in zip(ALL_SEATS, SEAT_LAMPS, strict=True):
        label = say(_("seat {seat}", seat=seat))
        marked = f"[{label}]" if seat == table.game.seat else f" {label} "
        text.append("  ").append(*_lamp(marked, frame[pixel]))
    return text


def _lamp(text: str, colour: Colour) -> tuple[str, str]:
    ink = "#000000" if 2 * colour[0] + 7 * colour[1] + colour[2] > 1250 else "#ffffff"
    return text, f"{ink} on {css(colour)}"


def _glyphs(table: Table, state: object, language: Language) -> dict[Cell, str]:
    if table.phase in (Phase.MENU, Phase.PAUSED):
        return {} if table.menu else dict.fromkeys(HAND, "#")
    game, picture = table.game, table.game.lesson.activity.picture(state)
    plain = MARKS | {Mark.BLACK: language.say(BLACK)}
    glyphs = {cell: plain.get(mark, "") for cell, mark in picture.marks.items()}
    for cell, glyph in presentation_of(game.lesson).glyphs(state).items():
        glyphs[cell] = language.say(glyph).replace(" ", "")[:4]
    for token in (
        token for token in picture.tokens if not glyphs.get(token.cell, "").startswith("@")
    ):
        arrow = ARROWS[picture.heading] if picture.heading else ""
        glyphs[token.cell] = f"@{arrow}{glyphs.get(token.cell, '').strip('.-|+^>v<')}"
    return glyphs
