"""What every kind of caption has in common: 128 by 64 dots that are lit or dark."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import Protocol

WIDTH, HEIGHT = 128, 64

Dots = bytes
"""Rows from the top, eight dots to a byte, the leftmost in the highest bit. 1 is lit."""


class Glow(StrEnum):
    BRIGHT = auto()
    DIM = auto()
    OFF = auto()


class Screen(Protocol):
    def show(self, draw: Callable[[], Dots], glow: Glow) -> None:
        """Returns at once. `draw` is called later on another thread, unless a newer one comes."""
