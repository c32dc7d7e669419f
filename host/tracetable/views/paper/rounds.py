"""Think mode on paper: the form for the predictions, the card that checks them, and their key.

With no table, the check card tells a trio whether it is right, but never what is. Each choice has
a number, and the right choices' numbers lie in a box among decoys. `as_given` is the lesson's
`rounds_as_given`, which takes a whole run to find.
"""

from collections.abc import Sequence
from dataclasses import replace

from tracetable.activities.common.pictures import Icon
from tracetable.activities.common.rounds import rounds_when_it_works
from tracetable.activities.common.words import title_of
from tracetable.activities.folders import presentation_of
from tracetable.language.messages import Text, _, pgettext, sentences
from tracetable_engine.activity import Json, Question
from tracetable_engine.game import ALL_SEATS
from tracetable_engine.lesson import Lesson
from tracetable_engine.think import Prediction
from tracetable_engine.varying import shuffled

PREDICT = _("Each of you predicts alone. Then write your predictions here.")
CHECK = _("If they are the same, ask the table or the check card. If not, trace that round.")
TRY = _("With no table, test each try by tracing it.")
STEP_BY_STEP = _("Step by step? Trace every round.")
FACE_DOWN = _("Keep it face down until you all agree.")
FOLDED = _("Keep this part folded under until you all agree.")
CHECKING = _(
    "Find your answer, and its number. If that number is in the box, you are right. If not, trace."
)
NOT_FOR_TRIES = _("It is only for the program as it is, before you change it.")
ROUND = pgettext("the part of a run that is predicted at once", "round")
MOST_TRIES, LINES_FOR_TRIES = 2, 9
FIRST_NUMBER, NUMBERS, DECOYS = 100, 900, 16  # no answer has three digits
OTHER_CHOICES = 4


def form(lesson: Lesson, as_given: Sequence[Prediction]) -> Json | None:
    """Return the form on which the seats predict, or None if the lesson has no rounds.

    The rounds of the program as it is given come first, and then those of each try at changing it.
    """
    given = _questions(lesson, as_given)
    # After a mend, they predict the run that missed its goal.
    again = given[-1:] if lesson.has_a_fault else _questions(lesson, rounds_when_it_works(lesson))
    if not (given or again):
        return None
    tries = min(max(LINES_FOR_TRIES // len(again), 1), MOST_TRIES) if again else 0
    return {
        "how": sentences([PREDICT, CHECK if given else "", TRY if tries else STEP_BY_STEP]),
        "tries": _("What we try") if tries else None,
        "round": ROUND,
        "answers": [*(_("seat {seat}", seat=seat) for seat in ALL_SEATS), _("result")],
        "groups": [(_("As it is"), given)] * bool(given) + [("", again)] * tries,
        "pictures": [_pictures(lesson, prediction.question) for prediction in as_given],
    }


def check_card(lesson: Lesson, as_given: Sequence[Prediction]) -> Json | None:
    """Return the check card, or None if the trio builds its program before it predicts."""
    questions = [prediction.question for prediction in as_given]
    if not questions:
        return None
    seed = " ".join(f"{question.right} {' '.join(question.choices)}" for question in questions)
    questions += _after_the_end(lesson, questions, seed)
    needed = sum(len(question.choices) for question in questions) + DECOYS
    unused = shuffled(range(FIRST_NUMBER, FIRST_NUMBER + max(NUMBERS, needed)), seed)
    rounds, boxed = [], [unused.pop() for _decoy in range(DECOYS)]
    for question in questions:
        numbers = {choice: unused.pop() for choice in question.choices}
        rounds.append([(_label(lesson, question, it), n) for it, n in numbers.items()])
        boxed.append(numbers[str(question.right)])
    return {
        "title": _("Check card: {title}", title=title_of(lesson)),
        "face_down": FACE_DOWN,
        "folded": FOLDED,
        "how": sentences([CHECKING, NOT_FOR_TRIES if lesson.has_a_fault else ""]),
        "round": ROUND,
        "rounds": rounds,
        "box": sorted(boxed),
    }


def key(lesson: Lesson, as_given: Sequence[Prediction]) -> list[Json]:
    """Return each round's outcome, and the wrong rule that each tempting outcome fits."""
    works = _key_rows(lesson, rounds_when_it_works(lesson), " mended" if as_given else "")
    return [*_key_rows(lesson, as_given, ""), *works]


def _questions(lesson: Lesson, predictions: Sequence[Prediction]) -> list[Text]:
    """Return the sheet's questions for this run. They may go on after it has ended."""
    shown = presentation_of(lesson)
    own = shown.sheet_for(lesson).rounds if predictions else ()
    return [*own] or [shown.words.asking(prediction.question) for prediction in predictions]


def _after_the_end(lesson: Lesson, reached: Sequence[Question], seed: str) -> list[Question]:
    """Make up the sheet's rounds that the run never reaches, since a shorter card would tell."""
    sheet, last = presentation_of(lesson).sheet_for(lesson), reached[-1]
    wrong = [outcome for outcome in sheet.outcomes if outcome != last.right]
    others = (shuffled(wrong, f"{seed} {n}") for n in range(len(reached), len(sheet.rounds)))
    return [
        replace(last, choices=tuple(sorted([str(last.right), *some[:OTHER_CHOICES]])))
        for some in others
    ]


def _label(lesson: Lesson, question: Question, choice: str) -> Text:
    return presentation_of(lesson).words.label(lesson.setup, question, choice)


def _pictures(lesson: Lesson, question: Question) -> list[Icon]:
    """Return the pictures that a round's choices stand for, in their numbers' order."""
    icons = (presentation_of(lesson).words.icon(question, choice) for choice in question.choices)
    return [*filter(None, icons)]


def _key_rows(lesson: Lesson, predictions: Sequence[Prediction], note: str) -> list[Json]:
    slips, rows = presentation_of(lesson).slips, list[Json]()
    for words, prediction in zip(_questions(lesson, predictions), predictions, strict=False):
        asked = prediction.question
        tempting = [
            (_label(lesson, asked, choice), slips[rule].rule)
            for choice in asked.choices
            if choice != asked.right and (rule := prediction.slips.get(choice))
        ]
        outcome = _label(lesson, asked, str(asked.right))
        name = f"{len(rows) + 1}{note}"
        row = {"round": name, "question": words, "outcome": outcome, "tempting": tempting}
        drawn = presentation_of(lesson).words.icon(asked, str(asked.right))
        rows.append(row | {"picture": drawn, "pictures": _pictures(lesson, asked)})
    return rows
