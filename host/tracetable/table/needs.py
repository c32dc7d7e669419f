"""What the teacher has set so that each pupil at a table can play. It is no part of any game."""

from dataclasses import dataclass, replace
from typing import Any

from tracetable_engine.translations import CODE

SLOWEST_SWITCH = 30  # seconds


def check_language(code: str) -> None:
    if code and not CODE.fullmatch(code):
        raise ValueError("that is no language's code")


@dataclass(frozen=True)
class Seat:
    language: str = ""  # its code, where it is not the class's
    voice: bool = False  # every question is read aloud, unasked
    switch: int = 0  # for a pupil with one switch: the seconds that each choice is shown

    def __post_init__(self) -> None:
        check_language(self.language)
        if not 0 <= self.switch <= SLOWEST_SWITCH:
            raise ValueError(f"a switch's pace is at most {SLOWEST_SWITCH} seconds")


@dataclass(frozen=True)
class Needs:
    language: str = ""  # the class's
    seats: tuple[Seat, ...] = (Seat(), Seat(), Seat())
    large: bool = False  # the page is in large, high-contrast print

    def __post_init__(self) -> None:
        """Validate the fields, since they may come from another Pi or from a backup."""
        check_language(self.language)
        if len(self.seats) != 3:
            raise ValueError("a table has three seats")

    def at(self, seat: int | None) -> Seat:
        return self.seats[seat - 1] if seat else Seat()

    def with_seat(self, seat: int, **changes: Any) -> "Needs":
        seats = dict(enumerate(self.seats, 1))
        seats[seat] = replace(seats[seat], **changes)
        return replace(self, seats=tuple(seats.values()))
