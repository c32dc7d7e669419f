"""Where each place of a frame sits on the table's one chain of pixels."""

from tracetable_hardware.panel import GRID, SEAT_LAMPS, SIDE
from tracetable_hardware.profile import Lines, Profile

_LAMPS = SEAT_LAMPS.stop - GRID.stop


def chain_length(profile: Profile) -> int:
    """Every pixel on the chain, with the unused ones of an 8×8 panel."""
    return profile.panel * profile.panel + (_LAMPS if profile.lamps else 0)


def chain_indices(profile: Profile) -> tuple[int, ...]:
    """The index on the chain of each frame place that this table has: 49 of them, or 70."""
    grid = (_grid_index(profile, *divmod(place, SIDE)) for place in GRID)
    lamps = range(profile.panel * profile.panel, chain_length(profile))
    return (*grid, *lamps)


def _grid_index(profile: Profile, row: int, column: int) -> int:
    # Counting from the first corner also puts the grid in that corner of a larger panel.
    if profile.first_corner.startswith("G"):
        column = SIDE - 1 - column
    if profile.first_corner.endswith("7"):
        row = SIDE - 1 - row
    line, along = (row, column) if profile.lines == Lines.ROWS else (column, row)
    if profile.zigzag and line % 2:
        along = profile.panel - 1 - along
    return line * profile.panel + along
