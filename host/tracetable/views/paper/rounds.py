"""Think mode on paper: the form for the predictions, the card that checks them, and their key.

With no table, the check card tells a trio whether it is right, but never what is. Each choice has
a number, and the right choices' numbers lie in a box among decoys.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tracetable.activities.common.rounds import rounds_as_given, rounds_when_it_works
from tracetable.activities.common.words import title_of
from tracetable.activities.folders import presentation_of
from tracetable.language.messages import Text, _, pgettext, sentences
from tracetable_engine.activity import Json
from tracetable_engine.game import ALL_SEATS
from tracetable_engine.lesson import Lesson
from tracetable_engine.think import Prediction
from tracetable_engine.varying import shuffled

PREDICT = _("Each of you predicts alone, in secret. Then write them all here.")
CHECK = _("All the same? Ask the check card, or the table. If not, trace that round.")
TRY = _("With each try, trace where you differ, and always trace the last round.")
STEP_BY_STEP = _("Step by step? Trace every round.")
CHECKING = _(
    "Keep it face down until you all agree. Find your answer’s number. "
    "Is it in the box? Then you are right: move the pieces on. If not, trace."
)
ROUND = pgettext("the part of a run that is predicted at once", "round")
MOST_TRIES, LINES_FOR_TRIES = 3, 9
FIRST_NUMBER, NUMBERS, DECOYS = 100, 900, 16  # no answer has three digits


class Round(NamedTuple):
    question: Text
    prediction: Prediction | None  # None if the run will have ended before it


def _asked(lesson: Lesson, predictions: Sequence[Prediction]) -> list[Round]:
    """Return these predictions as the sheet asks them."""
    shown = presentation_of(lesson)
    own = shown.sheet_for(lesson).rounds if predictions else ()
    questions = own or [shown.words.asking(prediction.question) for prediction in predictions]
    return [*map(Round, questions, [*predictions, *[None] * len(own)])]


def _label(lesson: Lesson, prediction: Prediction, choice: str) -> Text:
    return presentation_of(lesson).words.label(lesson.setup, prediction.question, choice)


def form(lesson: Lesson) -> Json | None:
    """Return the form on which the seats predict, or None if the lesson has no rounds.

    The rounds of the program as it is given come first, and then those of each try at changing it.
    """
    given = [round.question for round in _asked(lesson, [*rounds_as_given(lesson)])]
    again = given[-1:] if lesson.has_a_fault else []  # the run that misses its goal
    again = again or [it.question for it in _asked(lesson, [*rounds_when_it_works(lesson)])]
    if not (given or again):
        return None
    tries = min(max(LINES_FOR_TRIES // len(again), 1), MOST_TRIES) if again else 0
    groups = [(_("As it is"), given)] * bool(given) + [("", again)] * tries
    return {
        "how": sentences([PREDICT, CHECK if given else "", TRY if tries else "", STEP_BY_STEP]),
        "tries": _("What we try") if tries else None,
        "round": ROUND,
        "answers": [*(_("seat {seat}", seat=seat) for seat in ALL_SEATS), _("result")],
        "groups": groups,
    }


def check_card(lesson: Lesson) -> Json | None:
    """Return the check card, or None if the trio builds its program before it predicts."""
    given = [*rounds_as_given(lesson)]
    if not given:
        return None
    questions = [prediction.question for prediction in given]
    needed = sum(len(question.choices) for question in questions) + DECOYS
    seed = " ".join(f"{question.right} {' '.join(question.choices)}" for question in questions)
    unused = shuffled(range(FIRST_NUMBER, FIRST_NUMBER + max(NUMBERS, needed)), seed)
    rounds, boxed = [], [unused.pop() for _decoy in range(DECOYS)]
    for prediction in given:
        numbers = {choice: unused.pop() for choice in prediction.question.choices}
        rounds.append([(_label(lesson, prediction, it), n) for it, n in numbers.items()])
        boxed.append(numbers[str(prediction.question.right)])
    return {
        "title": _("Check card: {title}", title=title_of(lesson)),
        "how": CHECKING,
        "round": ROUND,
        "rounds": rounds,
        "box": sorted(boxed),
    }


def key(lesson: Lesson) -> list[Json]:
    """Return each round's outcome, and the wrong rule that each tempting outcome fits."""
    given, works = [*rounds_as_given(lesson)], [*rounds_when_it_works(lesson)]
    parts = [("", given), (" mended" if given else "", works)]
    return [
        _key_row(lesson, f"{number}{part}", round)
        for part, predictions in parts
        for number, round in enumerate(_asked(lesson, predictions), 1)
        if round.prediction
    ]


def _key_row(lesson: Lesson, name: str, round: Round) -> Json:
    prediction, slips = round.prediction, presentation_of(lesson).slips
    assert prediction
    asked = prediction.question
    return {
        "round": name,
        "question": round.question,
        "outcome": _label(lesson, prediction, str(asked.right)),
        "tempting": [
            (_label(lesson, prediction, choice), slips[rule].rule)
            for choice in asked.choices
            if choice != asked.right and (rule := prediction.slips.get(choice))
        ],
    }
