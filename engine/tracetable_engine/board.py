"""The 7×7 board: its cells, and the four ways to face."""

from enum import StrEnum
from typing import NamedTuple

SIDE = 7
COLUMNS = "ABCDEFG"


class Heading(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    def turned(self, quarters: int) -> "Heading":
        """The heading after this many quarter turns to the right."""
        return HEADINGS[(HEADINGS.index(self) + quarters) % 4]


HEADINGS = tuple(Heading)
STRIDES = dict(zip(HEADINGS, [(0, 1), (1, 0), (0, -1), (-1, 0)], strict=True))


class Cell(NamedTuple):
    """A1 is (0, 0), in the south-west corner. Cells sort as their names do."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"

    def neighbour(self, heading: Heading) -> "Cell | None":
        """The next cell that way, or None at the edge."""
        return _NEIGHBOURS.get((self, heading))


Origin = int | Cell | str  # what ◀ and ▶ start from: a number, a cell, a heading or a choice

ALL_CELLS = tuple(Cell(column, row) for row in range(SIDE) for column in range(SIDE))
CELLS = {str(cell): cell for cell in ALL_CELLS}
_NEIGHBOURS = {
    (cell, heading): Cell(cell.column + east, cell.row + north)
    for cell in ALL_CELLS
    for heading, (east, north) in STRIDES.items()
    if 0 <= cell.column + east < SIDE and 0 <= cell.row + north < SIDE
}
