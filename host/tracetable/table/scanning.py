"""For a pupil with one switch: the table moves through the choices, and step takes one.

Nothing is stored until one is taken, so it can go round for as long as they need.
"""

from tracetable.table.ignored import choices_of
from tracetable.table.needs import Needs
from tracetable_engine.game import Game

REST = 2  # before each round, as so many choices' time: to read the question, and to look


def choices_to_scan(game: Game, needs: Needs) -> tuple[str, ...]:
    """None, once a friend has chosen one for them with prev or next."""
    return choices_of(game) if needs.at(game.seat).switch and not game.choice else ()


def choice_after(reached: str | None, choices: tuple[str, ...]) -> str | None:
    """After the last comes a rest, with none."""
    later = choices[choices.index(reached) + 1 :] if reached else choices
    return later[0] if later else None


def seconds_on(reached: str | None, game: Game, needs: Needs) -> int | None:
    """A pupil who is read to starts each round with a press, so as to hear the question out."""
    seat = needs.at(game.seat)
    return seat.switch if reached else None if seat.voice else REST * seat.switch
