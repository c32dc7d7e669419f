"""A small drawing, such as a tile or a token, that has yet to be drawn in some language."""

from typing import NamedTuple


class Part(NamedTuple):
    folder: str  # the one whose `parts.svg` has the macro
    macro: str
    arguments: tuple[object, ...] = ()
