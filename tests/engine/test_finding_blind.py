"""In Think mode, a trio that does not look seldom finds the slip in a built-in Find lesson."""

import re
from collections import Counter
from functools import cache
from math import ceil
from random import Random

import pytest

from tracetable.store.library import built_in_lessons
from tracetable_engine.demonstration import right_press
from tracetable_engine.game import Mode, new_game
from tracetable_engine.presses import Action, Press, play
from tracetable_engine.variants import variant

FINDS = [lesson for lesson in built_in_lessons() if lesson.has_a_slip]
TABLES = range(1, 11)
every_find = pytest.mark.parametrize("lesson", FINDS, ids=lambda lesson: lesson.id)


def always(place):
    """Every seat picks the line that `place` gives for so many lines, or the nearest to it."""
    return lambda lines, _seat: lines[max(1, min(place(len(lines)), len(lines))) - 1]


HABITS = {
    **{f"line {k}": always(lambda _, k=k: k) for k in range(1, 13)},
    **{f"{k} before the last": always(lambda n, k=k: n - k) for k in range(7)},
    **{
        f"{part} in {whole} of the way": always(lambda n, share=part / whole: ceil(n * share))
        for part, whole in [(1, 4), (1, 3), (1, 2), (2, 3), (3, 4)]
    },
    "just past the middle": always(lambda n: n // 2 + 1),
    "a different line each": lambda lines, seat: lines[seat * len(lines) // 4],
}


@cache
def variants():
    return [variant(lesson, number) for lesson in FINDS for number in TABLES]


def finds_it(lesson, habit):
    """Pick by habit, and then answer rightly to the end, as the table lets anyone do."""
    game = new_game(lesson, Mode.THINK)
    while press := right_press(game):
        if game.picking and not game.swapping:
            press = Press(Action.SAY, game.seat, habit(game.picking.question.choices, game.seat))
        game = play(game, press).game
    return game.found


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("lessons", [lambda: FINDS, variants], ids=["lessons", "variants"])
def test_a_habit_finds_at_most_one_slip_in_five(lessons, habit):
    assert 5 * sum(finds_it(lesson, HABITS[habit]) for lesson in lessons()) <= len(lessons())


def test_so_does_a_trio_that_agrees_on_a_line_at_random():
    chance, lessons = Random(24), [*FINDS * 10, *variants()]
    shares = [chance.random() for _ in lessons]
    habits = [always(lambda n, share=share: ceil(n * share)) for share in shares]
    assert 5 * sum(map(finds_it, lessons, habits)) <= len(lessons)


@every_find
def test_a_trio_that_looks_finds_it(lesson):
    assert finds_it(lesson, lambda _lines, _seat: str(lesson.task.step))


@every_find
def test_a_trace_fits_a_card_and_goes_on_past_its_slip(lesson):
    lines = [*lesson.task.their_lines(lesson.setup)]
    assert 7 <= len(lines) <= 12 and str(lesson.task.step) in lines[:-1]
    assert lesson.trap.choice != "stop"


@every_find
def test_the_note_says_where_the_slip_is(lesson):
    said = re.match(r"The slip is (?:on line|at step) (\d+)", lesson.notes.note)
    assert said and int(said[1]) == lesson.task.step


def test_slips_lie_early_in_the_middle_and_late():
    thirds = Counter(ceil(3 * it.task.step / len(it.task.their_lines(it.setup))) for it in FINDS)
    assert min(thirds[third] for third in (1, 2, 3)) >= 2


@every_find
def test_of_ten_tables_no_more_than_two_share_a_line(lesson):
    lines = [variant(lesson, number).task.step for number in TABLES]
    assert max(Counter(lines).values()) <= 2


def test_every_variants_trace_goes_on_past_its_slip():
    assert [(it.id, it.variant) for it in variants() if not it.task.is_well_hidden(it.setup)] == []
