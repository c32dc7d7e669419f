"""A garden on a terminal: the lesson's own map, and what its letters stand for."""

from collections.abc import Mapping

from tracetable.activities.garden.names import INITIALS, plot_words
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
    }


def legend(drive: Drive) -> list[Text]:
    plots = drive.track.legend.items()
    return [sentences([symbol, plot_words(plot)]) for symbol, plot in plots if symbol not in ROADS]
