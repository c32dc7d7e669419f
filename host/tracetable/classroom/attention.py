"""Whether a trio is stuck or guessing, from its game's events alone.

No clock is read and nothing is stored, so Undo, a change of class and a restart keep the labels.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from math import log

from tracetable.table.sitting import Sitting
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Phase

MISSES_WHEN_STUCK = 3
LATELY, MOST_ANSWERS = 40, 600  # the latest few minutes' answers, and all of any usual game's
MOST_CHOICES = 4  # that a guess is taken to be among
WRONG_THOUGH_TRYING = 0.15  # the share of its answers that a trio may get wrong without guessing
ODDS_WHEN_GUESSING = 100  # to one


class Labels:
    """A table's labels, which are worked out again only when its game has moved."""

    def __init__(self) -> None:
        self._turn = ""
        self._labels: list[str] = []

    def of(self, sitting: Sitting) -> list[str]:
        if sitting.turn != self._turn:
            holds = {"stuck": stuck_on(sitting), "guessing": is_guessing(sitting.events)}
            self._turn, self._labels = sitting.turn, [label for label in holds if holds[label]]
        return self._labels


def stuck_on(sitting: Sitting) -> Event | None:
    """Their first miss at a question that they cannot get past, or their latest at such a goal."""
    if sitting.game.stage is Phase.DONE:
        return None
    setback = sitting.game.lesson.activity.setback
    misses: list[Event] = []
    goals: dict[int | None, Event] = {}  # by step, since Back lets one be met twice
    events = with_any_missed_goal(sitting)
    as_given = missed_as_given(events, setback)
    for answer in _on_the_right_path(events):
        if answer.question == setback:
            goals |= {} if answer in as_given else {answer.step: answer}
        elif answer.is_wrong:
            misses.append(answer)
        else:
            misses = [miss for miss in misses if not _reaches(answer, miss)]
    times = Counter(map(_place, misses))
    often = [miss for miss in misses if times[_place(miss)] >= MISSES_WHEN_STUCK]
    if often:
        return often[0]
    return list(goals.values())[-1] if len(goals) >= MISSES_WHEN_STUCK else None


def with_any_missed_goal(sitting: Sitting) -> Sequence[Event]:
    """Its events. A goal that has just been missed has none until the trio goes on, so gets one."""
    game = sitting.game
    if (asked := game.shown.question) and asked.name == game.lesson.activity.setback:
        missed = Event(Happening.ANSWER, asked.step, asked.name, None, asked.role, asked.choices[0])
        return [*sitting.events, missed]
    return sitting.events


def missed_as_given(events: Sequence[Event], setback: str | None) -> list[Event]:
    """Goals missed before the trio chose anything. Mend begins so, and that is not their doing."""
    unchosen = takewhile(lambda it: not it.is_answer or it.right or it.question == setback, events)
    return [event for event in unchosen if event.is_answer and event.question == setback]


def _on_the_right_path(events: Sequence[Event]) -> Iterator[Event]:
    """The answers, but for those that Trace mode takes after a slip and then throws away."""
    slip = None
    for answer in (event for event in events if event.is_answer):
        if slip is None or _reaches(slip, answer):
            slip = answer if answer.is_wrong and answer.kind is Happening.ANSWER else None
            yield answer


def _place(answer: Event) -> tuple[int | None, str | None]:
    return answer.step, answer.question


def _reaches(answer: Event, other: Event) -> bool:
    """Whether it is to the same question as the other, or to one in a later step."""
    return _place(answer) == _place(other) or (answer.step or 0) > (other.step or 0)


def is_guessing(events: Sequence[Event]) -> bool:
    """Whether chance explains a game's answers far better than trying does, with any one wrong
    rule. Its answers alone will do as `events`. Step mode has no wrong ones, so is never guessed.
    """
    checked = (event for event in reversed(events) if event.is_answer and event.right)
    answers = list(islice(checked, MOST_ANSWERS))[::-1]
    spans = answers[-LATELY:], answers, list(_on_the_right_path(answers))
    return any(_evidence(span) >= log(ODDS_WHEN_GUESSING) for span in spans)


def _evidence(answers: Sequence[Event]) -> float:
    """The log of the odds on guessing, once the wrong rule that explains most is allowed for.

    That is a slip with a name, or else whatever they do at one kind of question.
    """
    total, explained = 0.0, defaultdict[tuple[str, str | None], float](float)
    for first_try, weight in _weighed(answers):
        total += weight
        explained["question", first_try.question] += weight
        if first_try.slip:
            explained["slip", first_try.slip] += weight
    return total - max([0, *explained.values()])


def _weighed(answers: Sequence[Event]) -> Iterator[tuple[Event, float]]:
    """For each fresh try, the first try at its question, and how much it looks like a guess.

    The record does not list a question's choices, so they are those that it shows for that kind.
    """
    choices = defaultdict[str | None, set[str | None]](set)
    for answer in answers:
        choices[answer.question] |= {answer.choice, answer.right}
    tries = defaultdict[object, list[Event]](list)
    for answer in answers:
        earlier = tries[_place(answer), answer.right]
        left = min(len(choices[answer.question]), MOST_CHOICES) - len(earlier)
        if left > 1 and all(tried.is_wrong and tried.choice != answer.choice for tried in earlier):
            earlier.append(answer)
            if answer.is_wrong:
                yield earlier[0], log((1 - 1 / left) / WRONG_THOUGH_TRYING)
            else:
                yield earlier[0], log(1 / left / (1 - WRONG_THOUGH_TRYING))
