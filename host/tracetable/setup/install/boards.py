"""The models of Pi that can run a table, and what each needs at boot."""

import re
from dataclasses import dataclass

# By section of config.txt. Before the Pi 5, SPI's clock follows the core's, so that is pinned.
CLOCKS = {
    "pi02": {"core_freq": "250"},
    "pi3": {"core_freq": "250"},
    "pi4": {"core_freq": "500", "core_freq_min": "500"},
}


@dataclass(frozen=True)
class Board:
    sections: tuple[str, ...]  # those of config.txt that this model obeys

    @property
    def clock_section(self) -> str | None:
        return next((section for section in self.sections if section in CLOCKS), None)


_BOARDS = {
    "Zero 2": Board(("pi0", "pi0w", "pi02")),
    "3 Model [AB] Plus": Board(("pi3", "pi3+")),
    "(Compute Module )?3": Board(("pi3",)),
    "4": Board(("pi4",)),
    "400": Board(("pi4", "pi400")),
    "Compute Module 4": Board(("pi4", "cm4")),
    "5": Board(("pi5",)),
    "500": Board(("pi5", "pi500")),
    "Compute Module 5": Board(("pi5", "cm5")),
}


def board_of(model: str) -> Board | None:
    named = (board for name, board in _BOARDS.items() if re.match(rf"Raspberry Pi {name}\b", model))
    return next(named, None)
