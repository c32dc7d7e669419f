"""Which cells of a track are drawn as joined by road."""

from tracetable_engine.board import HEADINGS, Cell, Heading
from tracetable_engine.garden.roads import moves
from tracetable_engine.garden.track import Kind, Plot, Track

STRAIGHTS = {"-": (Heading.EAST, Heading.WEST), "|": (Heading.NORTH, Heading.SOUTH)}


def road_links(track: Track) -> list[tuple[Cell, Cell]]:
    """Wherever a car can drive, and any other stretch that it could drive if it got there."""
    driven = moves(track)
    links = {
        (min(cell, other), max(cell, other))
        for cell in track.plots
        for way in HEADINGS
        if (other := cell.neighbour(way)) and other in track.plots
        if (cell, way) in driven or _leads_on(track, cell, way, other)
    }
    return sorted(links)


def _leads_on(track: Track, cell: Cell, way: Heading, other: Cell) -> bool:
    plot = track.plots[cell]
    welcome = _ends_or_turns(track.plots[other]) or _runs(track, other, way)
    return way in (plot.to, plot.otherwise) or (welcome and _runs(track, cell, way))


def _ends_or_turns(plot: Plot) -> bool:
    return bool(plot.to or plot.target) or plot.kind is Kind.FINISH


def _runs(track: Track, cell: Cell, way: Heading) -> bool:
    """Whether a road goes straight through this cell, this way."""
    plot, symbol = track.plots[cell], track.symbols[cell]
    if symbol in STRAIGHTS:
        return way in STRAIGHTS[symbol]
    between = all(cell.neighbour(it) in track.plots for it in (way, way.turned(2)))
    return between and not _ends_or_turns(plot)


def as_driven(track: Track) -> dict[Cell, str]:
    """The map's symbols, with each straight turned to lie the way that cars cross it."""
    driven, symbols = moves(track), dict(track.symbols)
    for cell in (cell for cell, symbol in track.symbols.items() if symbol in STRAIGHTS):
        along = [s for s, ways in STRAIGHTS.items() if any((cell, way) in driven for way in ways)]
        if len(along) == 1:
            symbols[cell] = along[0]
    return symbols
