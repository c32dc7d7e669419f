"""What `board.svg` needs worked out: the lap circles, where cars stand, and how they came."""

from tracetable_engine.board import SIDE, Cell
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.shelves import plots_in_play, shelves
from tracetable_engine.garden.track import Car, Kind, Status


def lap_circles(drive: Drive, counted: int) -> range:
    """As many as the race has, or as have been counted if that is more. Seven fit at a time."""
    plan = drive.plan
    if not shelves(plan).laps:
        return range(0)
    named = [*(plot.laps for plot in plots_in_play(plan)), *(goal.laps for goal in plan.goals)]
    race = max(filter(None, named), default=SIDE)
    skipped = max(counted - 1, 0) // SIDE * SIDE
    return range(skipped + 1, max(race, counted) + 1)[:SIDE]


def tile_cells(drive: Drive) -> list[Cell]:
    """A road is a tile too, if it lies in a slot."""
    return [cell for cell, plot in drive.plan.plots.items() if plot.kind is not Kind.ROAD]


def parking(cars: tuple[Car, ...], car: int, on_a_tile: bool) -> tuple[int, int, float]:
    """How far right and down from the middle of its cell a car stands, and its size there."""
    crowd = [n for n, other in enumerate(cars) if other.cell == cars[car].cell]
    if not crowd[1:]:
        on_the_road = (0, 0, 1) if cars[car].status is Status.RUNNING else (16, 0, 0.8)
        return (24, -22, 0.62) if on_a_tile else on_the_road
    along = round(48 * crowd.index(car) / (len(crowd) - 1)) - 24
    return (28, along, 0.52) if on_a_tile else (along, 0, 0.66)


def trail(drive: Drive, car: int) -> tuple[Cell, ...]:
    """Every cell of the roll that has just ended, with any teleport on the way."""
    return (drive.trails[car][0], *drive.entered[car]) if drive.trails else ()
