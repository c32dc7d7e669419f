"""What a run leaves to be seen, as one text: the thing that Think mode has each seat predict.

Stored predictions are these texts, so their form never changes.
"""

import ast
from enum import Flag, auto
from functools import lru_cache

from tracetable_engine.activity import NEVER
from tracetable_engine.program.listing import CodeFault, parsed
from tracetable_engine.program.trace import View
from tracetable_engine.program.values import COLOURS

NOTHING = "nothing"
ERROR = "error"  # the outcome of a run that Python would stop


class Shows(Flag):
    """What a program is watched for. It goes by the code, so that it tells nothing of a run."""

    PICTURE = auto()
    OUTPUT = auto()
    LIST = auto()  # only if it neither lights nor prints
    VARIABLES = auto()  # only if it has none of the others


@lru_cache(maxsize=256)
def shows(code: str) -> Shows:
    try:
        nodes = [*ast.walk(parsed(code))]
    except CodeFault:  # a trio is changing it
        return Shows.PICTURE if "light" in code else Shows.OUTPUT
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    seen = Shows(0)
    for name, what in (("light", Shows.PICTURE), ("print", Shows.OUTPUT)):
        if name in names:
            seen |= what
    has_a_list = any(isinstance(node, ast.List) for node in nodes)
    return seen or (Shows.LIST if has_a_list else Shows.VARIABLES)


def result_of(view: View, part: Shows) -> str:
    """Return one part of a view as a text: `A1 B2:red`, `3 / 6`, `[1, 2, 3]` or `a = 1, b = 2`."""
    cells = (f"{cell}:{colour}".removesuffix(f":{COLOURS[0]}") for cell, colour in sorted(view.lit))
    printed = " / ".join(view.printed)
    parts = {
        Shows.PICTURE: " ".join(cells),
        Shows.OUTPUT: f'"{printed}"' if printed in (NOTHING, ERROR, NEVER) else printed,
        Shows.LIST: str([*view.bars]),
        Shows.VARIABLES: ", ".join(f"{name} = {value}" for name, value in view.variables),
    }
    return parts[part] or NOTHING
