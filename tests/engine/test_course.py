"""The bars that the course must meet, held by playing it as a trio that makes no mistake."""

import json
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import pytest

from tests.rigs.trio import LIBRARY, ROOT
from tracetable.store import course
from tracetable.store.library import BUILT_IN, PRACTICE, built_in_lessons
from tracetable_engine.activity import Question
from tracetable_engine.demonstration import right_press
from tracetable_engine.game import ALL_SEATS, Mode, new_game
from tracetable_engine.presses import play

SECONDS_A_QUESTION = 8
MOST_PRESSES = 2000
every_week = pytest.mark.parametrize("week", course.weeks(), ids=lambda week: week.id)


class Answer(NamedTuple):
    question: Question
    choice: str
    seat: int

    @property
    def is_a_real_choice(self):
        return len(self.question.choices) > 1


@cache
def released():
    """The lessons that the oldest journals name. Their questions are held by tests/released."""
    listed = json.loads((ROOT / "tests/released/7a25d81/lessons.json").read_text("utf-8"))
    return {lesson["id"] for lesson in listed[:16]}


@cache
def answers(name, rotation=0):
    game, given = new_game(LIBRARY.find(name), Mode.PREDICT, rotation=rotation), []
    for _ in range(MOST_PRESSES):
        if not (press := right_press(game)):
            return given
        question = game.position.question
        game, events = play(game, press)
        given += [Answer(question, event.choice, event.seat) for event in events if event.is_answer]
    pytest.fail(f"{name} has not ended after {MOST_PRESSES} right presses")


def table_work(week):
    """The roles move on one seat with each lesson."""
    return {name: answers(name, rotation) for rotation, name in enumerate(week.lessons)}


def test_there_are_two_units_of_six_weeks_and_sixty_lessons():
    assert [(unit.ages, len(unit.weeks)) for unit in course.units()] == [
        ("9 to 10", 6),
        ("11 to 12", 6),
    ]
    assert len(course.lesson_names()) >= 60, f"the course has {len(course.lesson_names())} lessons"


def test_the_course_and_the_built_in_lessons_name_each_other():
    named = set(course.lesson_names())
    assert named - set(BUILT_IN) == set(), "these have no file"
    assert set(BUILT_IN) - named - {PRACTICE} == set(), "these are in no week"


def test_a_lesson_has_a_next_only_if_it_was_released_with_one():
    """The order of the others is their weeks' alone."""
    assert {lesson.id for lesson in built_in_lessons() if lesson.next} <= released()


@every_week
def test_a_week_has_110_questions_with_a_real_choice(week):
    work = table_work(week).items()
    counts = {name: sum(answer.is_a_real_choice for answer in given) for name, given in work}
    assert sum(counts.values()) >= 110, f"week {week.id} has {sum(counts.values())}: {counts}"


@every_week
def test_no_table_meets_a_lesson_twice_in_a_week(week):
    assert len(set(week.route)) == len(week.route), week.route


@every_week
@pytest.mark.parametrize("only_real_choices", [False, True], ids=["answers", "real choices"])
def test_no_seat_has_under_a_fifth_of_a_week(week, only_real_choices):
    by_lesson = {
        name: Counter(
            answer.seat for answer in given if answer.is_a_real_choice or not only_real_choices
        )
        for name, given in table_work(week).items()
    }
    whole = sum(by_lesson.values(), Counter())
    figures = {name: [counts[seat] for seat in ALL_SEATS] for name, counts in by_lesson.items()}
    least = min(whole[seat] for seat in ALL_SEATS)
    assert 5 * least >= whole.total(), f"a seat has {least} of {whole.total()}. By seat: {figures}"


def test_no_lesson_is_over_18_minutes():
    played = {name for week in course.weeks() for name in week.at_the_tables}
    names = played | set(course.lesson_names()) - {"ant-edge"}  # which is for watching
    minutes = {name: len(answers(name)) * SECONDS_A_QUESTION / 60 for name in names}
    assert {name: round(taken, 1) for name, taken in minutes.items() if taken > 18} == {}


def test_no_two_lessons_have_the_same_run():
    by_run = defaultdict(list)
    for lesson in built_in_lessons():
        run = tuple((answer.question.name, answer.choice) for answer in answers(lesson.id))
        by_run[lesson.activity.name, run].append(lesson.id)
    assert [names for names in by_run.values() if names[1:]] == []


def test_no_two_lessons_have_the_same_title():
    titles = Counter(lesson.title for lesson in built_in_lessons())
    assert [title for title, count in titles.items() if count > 1] == []


def test_every_puzzle_can_be_solved_and_by_few_of_its_arrangements():
    """Few is one alone, or at most a quarter. Half will do for one that cannot change."""
    tried = {lesson.id: lesson.trials() for lesson in built_in_lessons() if lesson.solver}
    assert {
        name: f"{trials.solutions} of {trials.arrangements}"
        for name, trials in tried.items()
        if not 1
        <= trials.solutions
        <= max(1, trials.arrangements // (2 if name in released() else 4))
        or trials.arrangements == 1
    } == {}


def test_released_lessons_keep_their_names_and_all_are_listed_in_the_courses_order():
    listed = [lesson.id for lesson in LIBRARY.all()]
    assert listed == [*course.lesson_names(), PRACTICE] and released() <= set(listed)
