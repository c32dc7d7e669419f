"""What the teacher has set so that each pupil at a table can play. It is no part of any game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seat:
    language: str = ""  # its code, where it is not the class's
    voice: bool = False  # every question is read aloud, unasked
    switch: int = 0  # for a pupil with one switch: the seconds that each choice is shown


@dataclass(frozen=True)
class Needs:
    language: str = ""  # the class's
    seats: tuple[Seat, ...] = (Seat(), Seat(), Seat())
    large: bool = False  # the page is in large, high-contrast print

    def at(self, seat: int | None) -> Seat:
        return self.seats[seat - 1] if seat else Seat()
