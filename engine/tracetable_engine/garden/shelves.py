"""Where a lesson's loose pieces lie on the grass, so that no cell has two meanings."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tracetable_engine.board import ALL_CELLS, HEADINGS, SIDE, Cell
from tracetable_engine.garden.track import COLOURS, Plot, Track

LAP_ROW = ALL_CELLS[:SIDE]
ROWS = (0, 6, 1, 5, 2, 4, 3)  # the edges first


class Shelves(NamedTuple):
    """The cells of each shelf. A shelf is empty if the lesson has no use or no room for it."""

    laps: tuple[Cell, ...]
    tray: Mapping[str, Cell]
    paints: Mapping[str, Cell]  # the card has room for shapes or colours, but not for both
    plates: tuple[Cell, ...]  # one for each car, with its picture and its goal
    spare_row: int  # the emptiest
    crowded: bool  # whether something that pupils must choose from found no room


def plots_in_play(plan: Track) -> list[Plot]:
    return [*plan.plots.values(), *(plan.legend[tile] for tile in plan.tray + plan.spare)]


def questions_in(plan: Track) -> set[str]:
    asked = {name for plot in plots_in_play(plan) for name in plot.questions}
    return asked | {"drive"} | ({"tile", "mend"} if plan.slots else set())


@lru_cache(maxsize=64)
def shelves(plan: Track) -> Shelves:
    roads, asked = set(plan.ground or plan.symbols), questions_in(plan)
    taken = set(roads)

    def take(count: int) -> tuple[Cell, ...]:
        cells = _free_cells(count, taken, roads)
        taken.update(cells)
        return cells

    laps = LAP_ROW if "laps" in asked and taken.isdisjoint(LAP_ROW) else ()
    taken.update(laps)
    tiles = tuple(dict.fromkeys(plan.tray))
    colours = COLOURS if {"shape", "colour"} <= asked else ()
    tray = dict(zip(tiles, take(len(tiles)), strict=False))
    paints = dict(zip(colours, take(len(colours)), strict=False))
    plates = take(len(plan.cars)) if plan.goals or len(plan.cars) > 1 else ()
    spare_row = min(range(SIDE), key=[cell.row for cell in taken].count)
    crowded = len(tray) + len(paints) < len(tiles) + len(colours)
    return Shelves(laps, tray, paints, plates, spare_row, crowded)


def _free_cells(count: int, taken: set[Cell], roads: set[Cell]) -> tuple[Cell, ...]:
    """Find free cells: side by side and clear of all else if possible, and otherwise anywhere."""
    rows = [ALL_CELLS[row * SIDE : (row + 1) * SIDE] for row in ROWS]
    runs = (row[n : n + count] for row in rows for n in range(SIDE - count + 1))

    def touching(run: tuple[Cell, ...]) -> int:
        """Score how much a run of cells touches.

        Roads count most: a tile beside one looks part of it.
        """
        beside = [cell.neighbour(way) for cell in run for way in HEADINGS]
        return sum((cell in taken) + 3 * (cell in roads) for cell in beside)

    anywhere = tuple(cell for row in rows for cell in row if cell not in taken)[:count]
    enough = anywhere if len(anywhere) == count else ()
    return min(filter(taken.isdisjoint, runs), key=touching, default=enough)
