"""A garden on a terminal: the lesson's own map, and what its letters stand for."""

from collections.abc import Mapping

from tracetable.activities.garden.names import plot_words
from tracetable.language.messages import Text, sentences
from tracetable_engine.board import Cell
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.track import ROADS


def glyphs(drive: Drive) -> Mapping[Cell, Text]:
    return drive.track.symbols


def legend(drive: Drive) -> list[Text]:
    plots = drive.track.legend.items()
    return [sentences([symbol, plot_words(plot)]) for symbol, plot in plots if symbol not in ROADS]
