"""One game with its identity and its history: what the journal keeps."""

import os
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from tracetable.table.bookmark import Bookmark
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Phase

WHILE_ASKING = {Happening.MISS, Happening.CHOOSE, Happening.PASS, Happening.PAUSE, Happening.RESUME}
CHALLENGE = Event(Happening.PASS, choice="on")  # the trio passes what it made on to the next table


@dataclass
class Sitting:
    id: str
    opening: Game
    class_id: str = ""
    bookmark: Bookmark | None = None  # set if it is played as part of a week
    game: Game = field(init=False)
    events: list[Event] = field(default_factory=list)
    answered: bool = False
    moves: int = 0  # events that leave a tap on an earlier page out of date
    records: list[Any] = field(default_factory=list)  # the journal's: the opening, then each event

    def __post_init__(self) -> None:
        self.game = self.opening

    def took(self, game: Game, events: tuple[Event, ...]) -> None:
        self.game = game
        self.events += events
        for event in events:
            self.answered |= event.is_answer
            self.moves += event.kind is not Happening.CHOOSE

    @property
    def misses(self) -> list[str]:
        """The wrong answers that Predict mode has refused for the current question."""
        since = takewhile(lambda event: event.kind in WHILE_ASKING, reversed(self.events))
        return [str(event.choice) for event in since if event.kind is Happening.MISS][::-1]

    @property
    def is_mid_game(self) -> bool:
        return self.answered and self.game.stage is not Phase.DONE

    @property
    def turn(self) -> str:
        """An id for the current question, so that a stale tap can be told from a fresh one."""
        return f"{self.id}-{self.moves}"


def new_sitting(game: Game, class_id: str = "", bookmark: Bookmark | None = None) -> Sitting:
    # The letter keeps a spreadsheet from reading an id as a number.
    return Sitting(f"g{os.urandom(8).hex()}", game, class_id, bookmark)
