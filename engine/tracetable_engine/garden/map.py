"""Reading and writing a garden's map: seven rows of seven symbols, row 7 first."""

import unicodedata
from collections.abc import Collection, Mapping

from tracetable_engine.board import SIDE, Cell
from tracetable_engine.garden.track import GRASS, ROADS
from tracetable_engine.reading.faults import quoted
from tracetable_engine.reading.section import Section
from tracetable_engine.reading.text import DASHES, tidy

_LOOK_ALIKES = DASHES | str.maketrans("↑→↓←│─·", "^>v<|-.")


def symbol_for(typed: str, known: Collection[str]) -> str | None:
    """The known symbol that was meant, whatever its case. An exact match comes first."""
    plain = unicodedata.normalize("NFKC", typed).translate(_LOOK_ALIKES)
    return next((s for s in (typed, plain, plain.swapcase()) if s in known), None)


def read_map(file: Section, named: Collection[str]) -> dict[Cell, str] | None:
    """The symbol of every cell that is not grass, or None if the map's shape is wrong."""
    file.need("map", "a garden", 'seven rows of seven symbols between """ and """')
    text = file.raw("map")
    if not isinstance(text, str):
        if text is not None:
            file.fault("map", f'"map" is {quoted(text)}. Write its rows between """ and """.')
        return None
    rows = [
        (below, tidy(line).replace(" ", "").replace("…", "..."))
        for below, line in enumerate(text.split("\n"), 1)
        if tidy(line)
    ]
    if len(rows) != SIDE:
        file.fault("map", f"the map has {len(rows)} rows. It needs 7: fill up with grass (.).")
        return None
    known = {GRASS, *ROADS, *named}
    symbols: dict[Cell, str] = {}
    for row, (below, line) in zip(reversed(range(SIDE)), rows, strict=True):
        if len(line) != SIDE:
            cause = f"row {row + 1} of the map has {len(line)} cells"
            file.fault("map", f"{cause}. It needs 7, of one character each.", below=below)
            continue
        for column, typed in enumerate(line):
            cell, symbol = Cell(column, row), symbol_for(typed, known)
            if symbol is None:
                mend = "Name it under [plots], or use . for grass or - for road."
                file.lacks("map", f"{quoted(typed)} at {cell} is not known. {mend}", below=below)
            if symbol != GRASS:
                symbols[cell] = symbol or "-"
    return symbols if all(len(line) == SIDE for _, line in rows) else None


def write_map(symbols: Mapping[Cell, str]) -> str:
    return "".join(
        " ".join(symbols.get(Cell(column, row), GRASS) for column in range(SIDE)) + "\n"
        for row in reversed(range(SIDE))
    )
