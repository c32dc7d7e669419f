"""The server's side of the garden's editor."""

import re
from contextlib import suppress

from tracetable_engine.garden.lesson import ROW_ORDER, read
from tracetable_engine.garden.track import Track
from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.section import open_document

REWORDINGS = {
    f" {ROW_ORDER}": "",
    r"a garden needs a car: .*": "there is no car. Choose Car, and click where it starts.",
    r'needs "target", .*': "leads nowhere. Lay it again, and choose where it leads to.",
    r'needs "(?:to|otherwise)", (.*) \(.*': r"needs \1. Choose that, and lay it again.",
    r'Give it "shape", "colour" or both': "Choose a shape or a colour, and lay it again",
    r"the tray has (\d+) tiles for (\d+) slots .*": (
        r"the tray needs a tile for each slot (slots: \2, tiles: \1). "
        "Choose a tile, and press Add to tray."
    ),
    r'"(?:tray|goal)" is for a puzzle.*': "a tray and goals are for a puzzle. Lay a slot.",
    r'"laps" has .*\. Use a whole number': "laps must be a whole number",
    r'"max_visits" has .*\. Use a whole number': "visits to a square must be a whole number",
    r"\bmax_visits\b": "the most visits to a square",
    r"Put an arrow there, .*": "Lay Road there, and choose the way that it leaves by.",
    r"the tray, the map or": "the tray, the board or",
    r"Give each its own id": "Give each its own name",
    r'The plot ".*" is neither on the map nor in the tray\.': (
        "Its text describes a tile that is neither on the board nor in the tray. That does no harm."
    ),
}


def whereabouts(message: str, keys: list[str], text: str) -> str:
    """She never sees a map's letters, so `the gate "G"` becomes `the gate at E4`."""
    with suppress(Refused):  # too long to read, as the message says
        track = read(open_document(text, "the editor"))
        for symbol in track.legend:
            cells = [str(cell) for cell, its in track.symbols.items() if its == symbol]
            place = f"at {' and '.join(cells)}" if cells else "in the tray"
            message = re.sub(f'(?<!car )(?<!called )"{re.escape(symbol)}"', place, message)
            if f"plots.{symbol}" in keys and not any(its in message for its in (place, *cells)):
                message = f"{place}, {message}"
    return message


def options(track: Track) -> list[str]:
    return list(track.legend)


def can_draw(track: Track) -> bool:
    return bool(track.cars) and all(car.cell in track.plots for car in track.cars)
