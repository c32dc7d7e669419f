"""Which cells of a track are drawn as joined by road."""

from tracetable_engine.board import HEADINGS, Cell, Heading
from tracetable_engine.garden.track import Track

RUNS = {"-": (Heading.EAST, Heading.WEST), "|": (Heading.NORTH, Heading.SOUTH)}


def road_links(track: Track) -> list[tuple[Cell, Cell]]:
    def opens(cell: Cell, way: Heading) -> bool:
        return way in RUNS.get(track.symbols[cell], HEADINGS)

    return [
        (cell, other)
        for cell, plot in track.plots.items()
        for way in HEADINGS
        if (other := cell.neighbour(way)) and other in track.plots
        if way in (plot.to, plot.otherwise)
        or (cell < other and opens(cell, way) and opens(other, way))
    ]
