"""A habit of picking among a program's choices is wrong far more often than it is right."""

import re
from collections import Counter
from functools import cache

import pytest

from tests.engine.program.corpus import CODE, INPUTS
from tracetable.store.library import built_in_lessons
from tracetable_engine.activity import by_the_rules
from tracetable_engine.board import CELLS
from tracetable_engine.outcomes import choices_for
from tracetable_engine.program import rules
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.rounds import forecast, is_foregone


def numbers(text):
    if text in CELLS:
        return [*CELLS[text]]
    return [int(n) for n in re.findall(r"(?<![A-G])-?\d+", text)]


def pieces(text):
    """Its lights, and each of its numbers with its place."""
    return {*re.findall(r"[A-G]\d\S*", text), *enumerate(numbers(text))}


def shared(text, others):
    return sum(len(pieces(text) & pieces(it)) for it in others)


def unshared(text, others):
    return sum(len(pieces(text) ^ pieces(it)) for it in others)


def apart(text, others):
    pairs = (pair for it in others for pair in zip(numbers(text), numbers(it), strict=False))
    return sum(abs(a - b) for a, b in pairs)


def mirrored(text, others):
    return text in CELLS and any(numbers(it) == numbers(text)[::-1] for it in others)


def as_large(text, others):
    return sum(len(pieces(it)) == len(pieces(text)) for it in others)


def size(text, _):
    return len(pieces(text)), sum(numbers(text))


RANKS = {"least": 0, "next to least": 1, "next to most": -2, "most": -1}
MEASURES = (shared, unshared, apart, mirrored, as_large, size)


def wins(questions):
    """How often each habit is right: a place in the row, or the most, least or middle of a measure.

    Where several choices tie, it has an even chance among them.
    """
    won = Counter()
    for choices, right in questions:
        at, count = choices.index(right), len(choices)
        won.update([f"place {at}", f"place {at - count}", *["middle"] * (at == count // 2)])
        for measure in MEASURES:
            scores = [measure(it, [other for other in choices if other != it]) for it in choices]
            for name, rank in {**RANKS, "middle": count // 2}.items():
                if scores[at] == sorted(scores)[rank]:
                    won[f"{name} {measure.__name__}"] += 1 / scores.count(scores[at])
    return {habit: round(times / len(questions), 2) for habit, times in won.most_common()}


@cache
def programs():
    lessons = (it for it in built_in_lessons() if it.traced.name == "program")
    solved = (lesson.solved() for lesson in lessons)
    own = [(it.code, inputs) for it in solved for inputs in it.inputs]
    # A comment changes no answer, but it does change the hashes that pick the choices.
    codes = ["#\n" * comments + f"{code}\n" for code in CODE.values() for comments in range(3)]
    made_up = [(code, (n,)) for code in codes for n in INPUTS]
    return [Program(code, (inputs,)) for code, inputs in [*own, *made_up]]


@cache
def predictions():
    forecasts = (forecast(rules.start(it), False) for it in programs())
    return [(choices_for(it), it.right) for it in forecasts]


def steps(*names):
    runs = (by_the_rules(rules.start(it), rules.ask, rules.answer) for it in programs())
    asked = (question for run in runs for question, _ in run if question.name in names)
    return [*{(it.choices, it.right) for it in asked if it.choices[2:]}]


@pytest.mark.parametrize(
    "questions",
    [predictions, lambda: steps("value", "print"), lambda: steps("light")],
    ids=["predictions", "numbers", "lights"],
)
def test_no_habit_is_right_two_times_in_five(questions):
    """The bar is that of the other activities' predictions, in test_think.py."""
    assert {habit: share for habit, share in wins(questions()).items() if share >= 0.4} == {}


def ways_asked_in_think(program):
    run = rules.start(program)
    for question, after in by_the_rules(run, rules.ask, rules.answer):
        if question.name == "next" and not is_foregone(run, question):
            yield question
        run = after


def test_neither_of_two_next_lines_is_right_three_times_in_five():
    solved = (it.solved() for it in built_in_lessons() if it.traced.name == "program")
    asked = [question for program in solved for question in ways_asked_in_think(program)]
    places = Counter(question.choices.index(question.right) for question in asked)
    assert max(places.values()) < 0.6 * len(asked)


def test_think_asks_whether_a_for_goes_round_only_where_its_range_ends():
    asked = ways_asked_in_think(Program("for x in range(1, 7):\n    light(x, x)\n", ((),)))
    assert [(it.about["line"], it.right) for it in asked] == [("2", "1"), ("1", "2"), ("1", "end")]


def test_a_prediction_has_five_to_seven_choices():
    assert {len(choices) for choices, _ in predictions()} <= {5, 6, 7}
