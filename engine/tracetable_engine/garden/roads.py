"""Where cars can drive, whatever the gates say and whichever tiles fill the open slots."""

from collections.abc import Iterator

from tracetable_engine.board import Cell, Heading
from tracetable_engine.garden.track import Fail, Kind, Plot, Track

Move = tuple[Cell, Heading]  # out of this cell, going this way


def moves(track: Track) -> set[Move]:
    """Return every move that some car can make, even those that lead off the road."""
    found = set[Move]()
    fresh = {(car.cell, car.heading) for car in track.cars}
    while fresh:
        found |= fresh
        fresh = {move for cell, way in fresh for move in _onward(track, cell.neighbour(way), way)}
        fresh -= found
    return found


def missed_corners(track: Track) -> Iterator[Move]:
    """Yield each place where the road bends but nothing turns the car, so it goes straight off."""
    for before, way in sorted(moves(track)):
        cell = before.neighbour(way)
        if cell and _onward(track, cell, way) - {(cell, way.turned(2))} == {(cell, way)}:
            left, ahead, right = (cell.neighbour(way.turned(n)) in track.plots for n in (-1, 0, 1))
            if (left or right) and not ahead:
                yield cell, way


def _onward(
    track: Track, cell: Cell | None, way: Heading, jumped_from: tuple[Cell, ...] = ()
) -> set[Move]:
    """What a car may do next, having entered this cell going this way."""
    if cell is None or cell not in track.plots or cell in jumped_from:
        return set()
    onward = set[Move]()
    for plot in _might_be(track, cell):
        if plot.target:
            onward |= _onward(track, plot.target, plot.to or way, (*jumped_from, cell))
        elif plot.kind is not Kind.FINISH:
            onward.add((cell, plot.to or way))
        if plot.fail is not Fail.BLOCK:
            onward.add((cell, plot.otherwise or way.turned(2)))
    return onward


def _might_be(track: Track, cell: Cell) -> list[Plot]:
    plot = track.plots[cell]
    return [track.legend[tile] for tile in set(track.tray)] if plot.kind is Kind.SLOT else [plot]
