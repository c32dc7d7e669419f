"""Think mode's rounds, as Progress counts them: each one's concept, and each seat's pick."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from tracetable.activities.common.presentation import Concept
from tracetable.activities.folders import presentation_of
from tracetable_engine.activity import Question, by_the_rules
from tracetable_engine.demonstration import right_press
from tracetable_engine.game import Game, Mode, new_game
from tracetable_engine.lesson import Lesson
from tracetable_engine.presses import play

MOST_QUESTIONS = 200  # of a round, that are looked at. A broken program's may never end
FEWEST_FITS = 2  # one miss fits some rule or other by chance


class Pick(NamedTuple):
    """One seat's prediction, as it stood when all the picks were shown."""

    seat: int
    concept: Concept | None
    was_right: bool
    slip: str | None  # the wrong rule that gives this pick
    tempting: frozenset[str]  # the wrong rules that would have shown in this round


class Fit(NamedTuple):
    """How well a wrong rule fits one seat's picks."""

    slip: str
    times: int
    chances: int  # the rounds in which it would have shown

    @property
    def is_a_habit(self) -> bool:
        return self.times >= FEWEST_FITS and 2 * self.times > self.chances


def picks_revealed(game: Game) -> list[Pick]:
    """Return every seat's pick if the latest answer was a round's last, and otherwise none."""
    prediction, before = game.position.revealed, game.position.before
    if not (prediction and before):
        return []
    concept = _concept_of_round(game.lesson, before.state, prediction.question.leg)
    slips, right = prediction.slips, prediction.question.right
    tempting = frozenset(filter(None, (rule for it, rule in slips.items() if it != right)))
    return [
        Pick(
            seat, concept, choice == right, None if choice == right else slips.get(choice), tempting
        )
        for seat, choice in sorted(prediction.picks.items())
    ]


def _concept_of_round(lesson: Lesson, state: Any, leg: int) -> Concept | None:
    if lesson.has_a_slip:
        return Concept.CHECKING
    activity = lesson.activity

    def steps() -> Iterator[tuple[Any, Question]]:
        before = state
        for question, after in by_the_rules(state, activity.ask, activity.answer):
            yield activity.run_of(before), question
            before = after

    in_it = takewhile(lambda step: step[1].leg == leg, islice(steps(), MOST_QUESTIONS))
    return presentation_of(lesson).round_concept([*in_it])


def concepts_of_rounds(lesson: Lesson) -> list[Concept | None]:
    """Return the concept of each round that a lesson is sure to have, in its usual mode."""
    game, concepts = new_game(lesson, lesson.usual_mode, seats=(1,)), []
    while game.mode is Mode.THINK and game.picking and (press := right_press(game)):
        game = play(game, press).game
        concepts += [pick.concept for pick in picks_revealed(game)]
    return concepts


def by_seat(picks: Iterable[Pick]) -> dict[int, list[Pick]]:
    seats = defaultdict[int, list[Pick]](list)
    for pick in picks:
        seats[pick.seat].append(pick)
    return dict(sorted(seats.items()))


def fits(picks: list[Pick]) -> list[Fit]:
    """Return the wrong rules that fit these picks' misses, the likeliest first."""
    times = Counter(pick.slip for pick in picks if pick.slip)
    chances = Counter(chain.from_iterable(pick.tempting for pick in picks))
    found = (Fit(slip, times[slip], chances[slip]) for slip in times)
    return sorted(found, key=lambda fit: (not fit.is_a_habit, -fit.times, fit.chances))
