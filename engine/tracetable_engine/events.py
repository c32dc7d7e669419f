"""What can happen in a game. These names are stored, so they never change."""

from dataclasses import dataclass
from enum import StrEnum, auto

from tracetable_engine.activity import PREDICTIONS


class Happening(StrEnum):
    ANSWER = auto()  # taken, right or wrong
    MISS = auto()  # a wrong answer that Predict mode did not take
    CHOOSE = auto()  # the choice moved
    PASS = auto()
    BACK = auto()
    SWAP = auto()  # one seat has its new role card
    RETRY = auto()  # the review is over, and the game is back at its first wrong step
    PAUSE = auto()
    RESUME = auto()
    CHANGE = auto()  # the trio left its run, to change what it built
    SEATS = auto()  # the seats in use changed; `choice` has them, as in "1,3"


@dataclass(frozen=True)
class Event:
    """What happened, by name, and never which buttons led to it."""

    kind: Happening
    step: int | None = None
    question: str | None = None
    seat: int | None = None
    role: str | None = None
    choice: str | None = None
    right: str | None = None  # what the rules gave
    slip: str | None = None  # the wrong rule that would give this answer, if one would

    @property
    def is_answer(self) -> bool:
        return self.kind in (Happening.ANSWER, Happening.MISS)

    @property
    def is_prediction(self) -> bool:
        return self.is_answer and self.question in PREDICTIONS

    @property
    def is_wrong(self) -> bool:
        return self.is_answer and self.right not in (None, self.choice)
