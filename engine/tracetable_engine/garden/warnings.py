"""What a teacher should know about a garden that reads without a fault."""

from collections.abc import Iterator

from tracetable_engine.board import SIDE
from tracetable_engine.garden.picture import shows_laps
from tracetable_engine.garden.roads import missed_corners
from tracetable_engine.garden.shelves import shelves
from tracetable_engine.garden.solver import end_of, solved, what_stops
from tracetable_engine.garden.track import ROADS, Kind, Status, Track


def warnings(plan: Track) -> Iterator[str]:
    for cell, way in missed_corners(plan):
        cause = f"A car going {way} cannot take the corner on {cell}, and runs off the road"
        yield f"{cause}. Lay a road with an arrow there, or a tile with a way out."
    if obstacle := what_stops(plan):
        yield obstacle
    else:
        yield from _in_play(plan)


def _in_play(plan: Track) -> Iterator[str]:
    cars = end_of(solved(plan))
    if not any(car.status is Status.FINISHED for car in cars):
        ends = "; ".join(f"{car.id} is {car.status} on {car.cell}" for car in cars)
        yield f"No car finishes: {ends}."
    laps = max(car.laps for car in cars)
    if laps > SIDE:
        yield f"It needs a screen: a car counts {laps} laps, and row 1 shows only 7."
    if laps and not shows_laps(plan):
        yield "It needs a screen: the lights show laps on row 1, so keep that grass."
    if shelves(plan).crowded:
        yield "It needs a screen: there is too little grass to lay its tiles and paints on."
    for symbol, plot in plan.legend.items():
        if symbol not in (*ROADS, *plan.symbols.values(), *plan.tray, *plan.spare):
            yield f'Its text has a plot "{symbol}" that is neither on the board nor in the tray.'
        if plot.kind in (Kind.GATE, Kind.EXIT_GATE) and not (
            plot.shape or plot.colour or plot.laps
        ):
            yield f"The gate {place_of(symbol, plan)} asks for nothing, so every car gets through."


def place_of(symbol: str, track: Track) -> str:
    """Return where a plot is, as in `at E4` or `in the tray`."""
    cells = [str(cell) for cell, drawn in track.symbols.items() if drawn == symbol]
    return f"at {' and '.join(cells)}" if cells else "in the tray"
