"""The server's side of the garden's editor."""

from tracetable_engine.garden.lesson import read
from tracetable_engine.garden.track import Track
from tracetable_engine.garden.warnings import place_of
from tracetable_engine.reading.faults import Fault
from tracetable_engine.reading.section import open_document

_LAY_AGAIN = "Choose that, and lay it again."
FAULT_WORDS = {
    ("missing", "cars"): "there is no car. Choose Car, and click where it starts.",
    ("on-grass", "start"): "the car {car} starts on {cell}, which is grass. Start it on a road.",
    ("same-name", "id"): "two cars are called {car}. Give each its own name.",
    ("missing", "to"): "the merge {place} needs the way out. " + _LAY_AGAIN,
    ("missing", "otherwise"): (
        "the gate {place} needs the way that a car goes when it fails. " + _LAY_AGAIN
    ),
    (
        "missing",
        "target",
    ): ("the teleport {place} leads nowhere. Lay it again, and choose where it leads to."),
    ("on-grass", "target"): (
        "the teleport {place} leads to {cell}, which is grass. Lead it to a road."
    ),
    ("changes-nothing", None): (
        "the transform {place} changes nothing. Choose a shape or a colour, and lay it again."
    ),
    ("too-few-tiles", "tray"): (
        "the tray needs a tile for each slot (slots: {slots}, tiles: {tiles}). "
        "Choose a tile, and press Add to tray."
    ),
    ("no-slots", None): "a tray and goals are for a puzzle. Lay a slot.",
    ("bad-number", "laps"): "laps must be a whole number from {low} to {high:,}.",
    ("bad-number", "max_visits"): "visits to a square must be a whole number from {low} to {high}.",
}


def place(fault: Fault, text: str) -> str:
    """Return where the plot with this fault is, since the editor never shows a map's letters."""
    match fault.key:
        case ("plots", str(symbol), *_):
            return place_of(symbol, read(open_document(text, "the editor")))
    return ""


def options(track: Track) -> list[str]:
    return list(track.legend)


def can_draw(track: Track) -> bool:
    return bool(track.cars) and all(car.cell in track.plots for car in track.cars)
