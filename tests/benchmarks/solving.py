"""`scripts/bench solving`: the processor time that `check` takes on the hardest puzzles known."""

from tests.rigs.puzzles import as_map
from tracetable_engine.board import ALL_CELLS
from tracetable_engine.garden.track import COLOURS, SHAPES
from tracetable_engine.writing import write_toml

RING = """
> ? ? ? ? - v
| . . . . . |
| . . . . . |
| . . . . . |
| . . . . . |
| . . . . . |
^ - - - - - <
"""


def paint_shop(shape, cars=1):
    """Twelve paints for four slots on a ring. No paint makes a heart."""
    paints = [
        *({"shape": it} for it in SHAPES[:4]),
        *({"colour": it} for it in COLOURS),
        *({"shape": it, "colour": its} for it, its in zip(SHAPES[1:4], COLOURS, strict=False)),
    ]
    plots = {s: {"type": "transform", **it} for s, it in zip("ABCDEFGHIJKL", paints, strict=True)}
    goal = {"status": "looping", "shape": shape, "colour": "white"}
    car = {"start": "B1", "heading": "west", "goal": goal}
    garden = {"map": RING, "tray": list(plots), "plots": plots, "cars": [car] * cars}
    return write_toml({"activity": "garden", **garden})
