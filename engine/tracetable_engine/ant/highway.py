"""The ant on a board with no edge, where after some 10,000 steps it builds a highway."""

from tracetable_engine.ant.rules import QUARTERS, TURN_ON
from tracetable_engine.board import STRIDES, Heading


def long_walk(steps: int) -> list[tuple[int, int]]:
    """The square that each step flips, counted east and north from the start."""
    here, heading = (0, 0), Heading.NORTH
    black: set[tuple[int, int]] = set()
    flipped = []
    for _ in range(steps):
        heading = heading.turned(QUARTERS[TURN_ON["black" if here in black else "white"]])
        black ^= {here}
        flipped.append(here)
        east, north = STRIDES[heading]
        here = here[0] + east, here[1] + north
    return flipped
