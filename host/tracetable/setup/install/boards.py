"""The models of Pi that can run a table, and what each needs at boot."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Board:
    sections: tuple[str, ...]  # those of config.txt that this model obeys
    clock: Mapping[str, str]  # before the Pi 5, SPI's clock follows the core's, so that is pinned


_AT_250 = {"core_freq": "250"}
_AT_500 = {"core_freq": "500", "core_freq_min": "500"}
_BOARDS = {
    "Zero 2": Board(("pi0", "pi0w", "pi02"), _AT_250),
    "3 Model [AB] Plus": Board(("pi3", "pi3+"), _AT_250),
    "(Compute Module )?3": Board(("pi3",), _AT_250),
    "4": Board(("pi4",), _AT_500),
    "400": Board(("pi4", "pi400"), _AT_500),
    "Compute Module 4": Board(("pi4", "cm4"), _AT_500),
    "5": Board(("pi5",), {}),
    "500": Board(("pi5", "pi500"), {}),
    "Compute Module 5": Board(("pi5", "cm5"), {}),
}


def board_of(model: str) -> Board | None:
    named = (board for name, board in _BOARDS.items() if re.match(rf"Raspberry Pi {name}\b", model))
    return next(named, None)
