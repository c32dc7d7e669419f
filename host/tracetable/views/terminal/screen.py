"""The whole table, drawn for a terminal. Every light has a glyph too, so colour is optional."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as Columns
from rich.text import Text

from tracetable.device.lights.paint import HAND, picture_of
from tracetable.device.lights.palette import css
from tracetable.device.lights.scene import place
from tracetable.table.menu import Item, Menu
from tracetable.table.table import Table
from tracetable.words.pupils import SAY, label, plot_words, prompt, summary, trace_so_far, words_for
from tracetable_engine.board import ALL_CELLS, COLUMNS, HEADINGS, SIDE, Cell
from tracetable_engine.flowchart.rules import Run
from tracetable_engine.game import ALL_SEATS, Game, Phase
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.track import ROADS
from tracetable_engine.picture import Mark
from tracetable_engine.presses import Outcome
from tracetable_hardware.panel import (
    CHOICE_STRIP,
    COMPASS,
    QUESTION_STRIP,
    SEAT_LAMPS,
    Colour,
    Frame,
)

ARROWS = dict(zip(HEADINGS, "^>v<", strict=True))
KEYS = (
    "Seat 1: q 1 w   Seat 2: e 2 r   Seat 3: t 3 y   (prev, step, next)\n"
    "Whoever's turn: ← Enter →   b back   p pass   h hand up   m menu   x exit"
)


def screen(table: Table, frame: Frame, outcome: Outcome | None) -> RenderableType:
    game = table.game
    top = Columns.grid(padding=(0, 2))
    top.add_column(no_wrap=True)
    top.add_row(_lights(table, frame), _menu(table.menu) if table.menu else _beside(game))
    headline, detail = prompt(table)
    return Group(
        Text.assemble((game.lesson.title, "bold"), f"  ({game.mode} mode)"),
        top,
        Text(summary(game)),
        Text.assemble(_whose_turn(table), (headline, "bold")),
        _choices(table),
        Text(SAY["wrong"] if outcome is Outcome.WRONG else detail, "italic"),
        Text(KEYS, "dim"),
    )


def _lamp(text: str, colour: Colour) -> tuple[str, str]:
    ink = "#000000" if 2 * colour[0] + 7 * colour[1] + colour[2] > 1250 else "#ffffff"
    return text, f"{ink} on {css(colour)}"


def _lights(table: Table, frame: Frame) -> Text:
    glyphs = _glyphs(table)
    north, east, south, west = (
        _lamp(name, frame[pixel]) for name, pixel in zip("NESW", COMPASS, strict=True)
    )
    text = Text.assemble(" " * 16, north, "\n", no_wrap=True)
    for row in reversed(range(SIDE)):
        text.append(*(west if row == 3 else (" ",))).append(f" {row + 1}")
        for cell in ALL_CELLS[row * SIDE : (row + 1) * SIDE]:
            text.append(*_lamp(glyphs.get(cell, "")[:4].center(4), frame[place(cell)]))
        text.append(" ").append(*(east if row == 3 else ("",))).append("\n")
    text.append("   " + "".join(column.center(4) for column in COLUMNS) + "\n" + " " * 16)
    text.append(*south).append("\n")
    for name, strip in (("question", QUESTION_STRIP), ("choice", CHOICE_STRIP)):
        text.append(f" {name:<9}")
        for pixel in strip:
            text.append(*_lamp(" o " if max(frame[pixel]) > 100 else " . ", frame[pixel]))
        text.append("\n")
    for seat, pixel in zip(ALL_SEATS, SEAT_LAMPS, strict=True):
        name = f"[seat {seat}]" if seat == table.game.seat else f" seat {seat} "
        text.append("  ").append(*_lamp(name, frame[pixel]))
    return text


def _glyphs(table: Table) -> dict[Cell, str]:
    """What the printed overlay and the pupils' tokens show on a real table."""
    if table.phase in (Phase.MENU, Phase.PAUSED):
        hand = {cell: "#" for cell in ALL_CELLS if HAND[SIDE - 1 - cell.row][cell.column] == "#"}
        return {} if table.menu else hand
    game = table.game
    state, picture = game.shown.state, picture_of(game)
    plain = {Mark.BLACK: "B", Mark.WHITE: ".", Mark.COUNTED: "#", Mark.TARGET: "!", Mark.SLOT: "?"}
    glyphs = {cell: plain.get(mark, "") for cell, mark in picture.marks.items()}
    if isinstance(state, Run) and picture.tokens:
        numbers = zip(ALL_CELLS, state.chart.number_line, strict=False)
        glyphs |= {cell: f"({n})" if n == state.value else str(n) for cell, n in numbers}
        for name, cell in state.chart.places.items():
            glyphs[cell] = label(game, name).replace(" ", "").replace("start", "go")[:4]
    if isinstance(state, Drive):
        glyphs |= state.track.symbols
    for token in picture.tokens:
        arrow = ARROWS[picture.heading] if picture.heading else ""
        glyphs[token.cell] = f"@{arrow}{glyphs.get(token.cell, '').strip('.-|+^>v<')}"
    return glyphs


def _beside(game: Game) -> RenderableType:
    """The rule, the map's or flowchart's key, and the trace so far."""
    state, notes = game.shown.state, [words_for(game.lesson)["rule"]]
    if isinstance(state, Drive):
        legend = state.track.legend.items()
        notes = [f"{symbol} {plot_words(plot)}" for symbol, plot in legend if symbol not in ROADS]
    if isinstance(state, Run):
        notes = [f"start → {label(game, state.chart.first)}"]
        for name, its in state.chart.boxes.items():
            yes = f" yes → {label(game, its.yes)}, no" if its.yes else ""
            notes.append(f"{label(game, name)}{yes} → {label(game, its.next)}")
    headings, rows = trace_so_far(game, most=max(3, 9 - len(notes)))
    trace = Columns(*headings, box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for row in rows:
        trace.add_row(*map(Text, row))
    return Group(Text("\n".join(notes)), trace if rows else Text())


def _menu(menu: Menu) -> Text:
    seats = ", ".join(map(str, menu.seats))
    values = {Item.LESSON: menu.lesson.title, Item.MODE: menu.mode, Item.SEATS: seats}
    lines = [
        f"{'>' if item is menu.item else ' '} {item}{f': {values[item]}' if item in values else ''}"
        for item in Item
    ]
    return Text(
        "\n".join(["", *lines, "", "1 moves down, 2 and 3 change,", "m confirms, b leaves"])
    )


def _whose_turn(table: Table) -> str:
    question = table.game.shown.question
    if question is None or table.phase not in (Phase.PLAYING, Phase.BUILDING):
        return ""
    return SAY["turn"].format(seat=table.game.seat, role=question.role) + ": "


def _choices(table: Table) -> Text:
    game, text = table.game, Text()
    if _whose_turn(table) and game.shown.question:
        for choice in game.shown.question.choices:
            name = label(game, choice)
            text.append(*((f"[{name}]", "reverse") if choice == game.choice else (f" {name} ",)))
            text.append(" ")
    return text
