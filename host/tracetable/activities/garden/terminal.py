"""A garden on a terminal: the lesson's own map, and what its letters stand for."""

from collections.abc import Mapping

from tracetable.activities.garden.names import INITIALS, LOOKS, plot_words
from tracetable.language.messages import Text, sentences
from tracetable_engine.board import Cell
from tracetable_engine.garden.picture import unused
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.shelves import shelves
from tracetable_engine.garden.track import ROADS


def glyphs(drive: Drive) -> Mapping[Cell, Text]:
    shelf, left = shelves(drive.plan), unused(drive.build) if drive.build else ()
    return {
        **{cell: str(laps) for laps, cell in enumerate(shelf.laps, 1)},
        **{cell: INITIALS[colour] for colour, cell in shelf.paints.items()},
        **{cell: tile for tile, cell in shelf.tray.items() if tile in left},
        **drive.track.symbols,
        **_numbered_cars(drive),
    }


def _numbered_cars(drive: Drive) -> dict[Cell, str]:
    """Where there are several, each is its number in the legend."""
    cells = dict.fromkeys((car.cell for car in drive.cars if drive.cars[1:]), "@")
    for number, car in enumerate(drive.cars if cells else (), 1):
        cells[car.cell] += str(number)
    under = {cell: tile for cell, tile in drive.track.symbols.items() if tile not in ROADS}
    return {cell: cars + under.get(cell, "") for cell, cars in cells.items()}


def legend(drive: Drive) -> list[Text]:
    plots = drive.track.legend.items()
    cars = [sentences([f"@{n}", LOOKS[car.look]]) for n, car in enumerate(drive.cars, 1)]
    return cars * (len(cars) > 1) + [
        sentences([symbol, plot_words(plot)]) for symbol, plot in plots if symbol not in ROADS
    ]
