"""Plays lessons through the engine as a trio that foresees some rounds, and times its answers."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from tests.rigs.trio import LIBRARY
from tracetable_engine.demonstration import right_press
from tracetable_engine.game import Mode, new_game
from tracetable_engine.presses import Action, Press, play
from tracetable_engine.units import Week

SECONDS_TO_THINK, SECONDS_A_STEP = 20, 8
MOST_PRESSES = 2000
THIRDS = (0, 1, 2)  # which round in every three a trio misses
NO_MISSES = None


class Answer(NamedTuple):
    seat: int
    name: str  # of its question
    choice: str
    has_a_choice: bool
    takes_thought: bool  # it predicts, chooses or builds

    @property
    def seconds(self) -> int:
        return SECONDS_TO_THINK if self.takes_thought else SECONDS_A_STEP


class Played(NamedTuple):
    answers: tuple[Answer, ...]  # swaps are not among them
    rounds: int

    @property
    def minutes(self) -> float:
        return sum(answer.seconds for answer in self.answers) / 60


@cache
def played(name: str, mode: Mode, third: int | None = NO_MISSES, rotation: int = 0) -> Played:
    """Play a lesson. The trio builds and traces rightly, and one seat misses every third round."""
    lesson, answers, rounds = LIBRARY.find(name), [], 0
    game = new_game(lesson, mode, rotation=rotation)
    trials = lesson.trials() if lesson.solver else None
    for presses in count():
        assert presses < MOST_PRESSES, f"{name} does not end"
        if not (press := right_press(game, trials)):
            break
        asked = game.position.question
        if game.picking and not game.picking.picks and not game.swapping:
            if rounds % len(THIRDS) == third:
                wrong = next(choice for choice in asked.choices if choice != asked.right)
                press = Press(Action.SAY, game.seat, wrong)
            rounds += 1
        has_a_choice = len(asked.choices) > 1
        takes_thought = has_a_choice and (asked.is_prediction or asked.right is None)
        game, events = play(game, press)
        answers += [
            Answer(event.seat, asked.name, event.choice, has_a_choice, takes_thought)
            for event in events
            if event.is_answer
        ]
    return Played(tuple(answers), rounds)


def at_the_table(week: Week, third: int | None, early: bool = False) -> Iterator[Played]:
    """Play a week. The roles move on with each lesson, and the count of rounds runs on."""
    rounds = 0
    for rotation, name in enumerate(week.route if early else week.lessons):
        its_third = third if third is NO_MISSES else (third - rounds) % len(THIRDS)
        yield (game := played(name, week.mode_of(LIBRARY.find(name)), its_third, rotation))
        rounds += game.rounds


def minutes_of(week: Week, third: int | None, early: bool = False) -> float:
    return sum(game.minutes for game in at_the_table(week, third, early))
