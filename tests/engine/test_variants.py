"""Variants: valid, alike, different in their answers, and the same in every release."""

import hashlib
import json
from functools import cache
from pathlib import Path

import pytest

from tracetable.store.library import Library
from tracetable_engine.activity import by_the_rules
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.variants import HIGHEST, has_variants, is_variant_of, variant

LIBRARY = Library()
# Never change these. A variant's number is on paper in classrooms.
FROZEN = {
    "ant": "93d5df1e7d7c",
    "ant-short": "ec37c40233f9",
    "ant-shadows": "6459d25646dd",
    "ant-edge": "238bb9d718e7",
    "flowchart": "84c18115dafb",
    "flowchart-gentle": "933e4221e0ce",
    "race-track": "d4302b62d22f",
    "gates": "c11de1daa512",
    "doubling": "134d3711ae26",
    "threes": "cf019be23490",
    "there-and-back": "6f1ef8b0e966",
    "mirror": "90b1f979d321",
    "always-left": "de2c2a365f4c",
    "always-right": "ad2301ed6c7c",
}
GATES = '''activity = "garden"
map = """
. . . . . . .
- - P - G - F
. . . . . . .
- - T . - H F
. . . . . . .
. . . . . . .
. . . . . . .
"""
[plots]
P = { type = "transform", colour = "red" }
G = { type = "gate", colour = "red" }
H = { type = "gate", shape = "star", fail = "bounce" }
T = { type = "teleport", target = "E4" }
F = { type = "finish" }
[[cars]]
id = "green one"
start = "A6"
heading = "east"
[[cars]]
id = "heart"
start = "A4"
heading = "east"
shape = "heart"
'''
DOUBLING = """activity = "flowchart"
starts = [1, 5, 12, 5]
first = "test"
[boxes]
test = { test = "12 > n", yes = "double", no = "stop" }
double = { do = "n * 2", next = "test" }
"""
THREES = """activity = "flowchart"
starts = [7, 9, 2]
first = "test"
[boxes]
test = { test = "n >= 3", yes = "take", no = "stop" }
take = { do = "n - 3", next = "test" }
"""
THERE_AND_BACK = """activity = "flowchart"
starts = [2, 4, 1]
first = "add"
[boxes]
add = { do = "n + 3", next = "take" }
take = { do = "n - 1", next = "again" }
again = { do = "n - 2", next = "stop" }
"""
WALK = 'activity = "ant"\nblack = ["C4", "D5"]\nsteps = 6\non_white = "{}"\non_black = "{}"\n'
OWN = {
    "gates": GATES,
    "doubling": DOUBLING,
    "threes": THREES,
    "there-and-back": THERE_AND_BACK,
    "mirror": WALK.format("right", "left"),
    "always-left": WALK.format("left", "left"),
    "always-right": WALK.format("right", "right"),
}


def named(name: str) -> Lesson:
    return read_lesson(OWN[name], name) if name in OWN else LIBRARY.find(name)


@cache
def earliest(name: str) -> list[Lesson]:
    """Fifty of a built-in lesson's, or ten of a teacher's."""
    return [variant(named(name), number) for number in range(1, 11 if name in OWN else 51)]


def fingerprint(lessons: list[Lesson]) -> str:
    keys = json.dumps([it.key() for it in lessons], sort_keys=True)
    return hashlib.sha256(keys.encode()).hexdigest()[:12]


def answers_and_traps(lesson: Lesson) -> tuple[tuple[str, ...], set[str]]:
    activity, answers, traps = lesson.activity, [], set()
    state = activity.start(lesson.setup)
    for question, after in by_the_rules(state, activity.ask, activity.answer):
        wrong = [choice for choice in question.choices if choice != question.right]
        traps |= {activity.slip(state, question, choice) for choice in wrong} - {None}
        answers.append(str(question.right))
        state = after
    return tuple(answers), traps


@pytest.mark.parametrize("name", ["ant", "flowchart", "race-track"])
def test_of_the_first_fifty_at_least_twenty_differ_in_their_keys(name):
    assert len({json.dumps(it.key()) for it in earliest(name)}) >= 20


@pytest.mark.parametrize("name", FROZEN)
def test_variants_are_the_same_in_every_release(name):
    assert fingerprint(earliest(name)) == FROZEN[name]


@pytest.mark.parametrize("name", FROZEN)
def test_a_variant_has_other_answers_about_as_many_and_the_same_traps(name):
    lesson = named(name)
    answers, traps = answers_and_traps(lesson)
    seen = [answers]
    for other in earliest(name)[: 2 if name in OWN else 10]:
        its_answers, its_traps = answers_and_traps(other)
        assert its_answers not in seen
        assert abs(len(its_answers) - len(answers)) <= len(answers) / 3
        assert its_traps >= traps
        assert not [*other.activity.warnings(other.setup)]
        assert (other.id, other.title, other.next) == (lesson.id, lesson.title, lesson.next)
        seen.append(its_answers)


def test_cars_end_as_they_did_and_lose_names_that_told_their_looks():
    for other in earliest("gates"):
        cars = other.key()["cars"]
        assert [car["status"] for car in cars] == ["finished", "lost"]
        assert cars[1]["id"] != "heart" or cars[1]["shape"] == "heart"


def test_boxes_that_share_a_number_go_on_sharing_one():
    pairs = {tuple(box.says.right for box in it.setup.boxes.values()) for it in earliest("threes")}
    assert len(pairs) > 1 and all(test == take for test, take in pairs)


def test_sums_that_undo_each_other_still_do():
    for chart in (it.setup for it in earliest("there-and-back")):
        assert tuple([*chart.route(start)][-1][1] for start in chart.starts) == chart.starts


def test_a_variant_knows_its_number_and_its_lesson():
    ant = named("ant")
    again = variant(ant, HIGHEST)
    assert (again.variant, ant.variant) == (HIGHEST, None)
    assert is_variant_of(again, ant)
    assert not is_variant_of(again, read_lesson(f"{ant.text}start = 'C4'", "ant"))


def test_a_variant_keeps_only_words_that_cannot_be_false_of_it():
    notes, varied = named("race-track").notes, variant(named("race-track"), 1).notes
    assert (varied.story, varied.discussion, varied.note) == ("", (), "")
    assert varied.hints == ("The yellow light on the bottom row counts your laps.",)
    assert (varied.aim, varied.curriculum) == (notes.aim, notes.curriculum)
    assert variant(named("ant"), 1).notes.hints == named("ant").notes.hints


@pytest.mark.parametrize(
    "hint",
    [
        "The ant is on D4.",
        "Count the four steps.",
        "The ant goes Northwards.",
        "Vier Mal.",
        "Look at the square.",
        "The ant faces down.",
        "Count the steps in sixes.",
    ],
)
def test_a_hint_with_no_mark_is_left_out(hint):
    lesson = read_lesson(f'activity = "ant"\nhints = ["{hint}"]', "mine")
    assert variant(lesson, 1).notes.hints == ()


@pytest.mark.parametrize("mark", [" [any variant]", "[Any Variant]", "  [ any\u00a0variant ] "])
def test_marked_words_are_kept_in_any_language_and_the_mark_is_never_shown(mark):
    text = f"""activity = "ant"
        aim = "Eine Regel.{mark}"
        hints = ["Auf D4.", "Schau hin.{mark}", "{mark}"]
        easier = ["Zu zweit.{mark}", "Nur vier Schritte."]
        translations.es.hints = ["En D4.", "Mira.{mark}"]"""
    lesson = read_lesson(text, "mine")
    assert lesson.notes.hints == ("Auf D4.", "Schau hin.")
    varied = variant(lesson, 1)
    notes = varied.notes
    assert (notes.aim, notes.hints, notes.easier) == (
        "Eine Regel.",
        ("Schau hin.",),
        ("Zu zweit.",),
    )
    assert varied.translations == {"es": {"Schau hin.": "Mira."}}


def test_every_built_in_lessons_variants_have_a_hint():
    assert all(variant(lesson, 1).notes.hints for lesson in LIBRARY.all() if has_variants(lesson))


@pytest.mark.parametrize("name", ["garden-16", "practice"])
def test_a_lesson_that_is_not_a_whole_program_says_that_it_has_none(name):
    assert not has_variants(named(name))
    with pytest.raises(Refused, match=f"{name}: this lesson has no variants: only a program"):
        variant(named(name), 1)


def test_so_does_one_that_no_change_would_suit():
    plain_road = GATES.replace("P - G", "- - -").replace("- H F", "- - F")
    with pytest.raises(Refused, match="no variants: no change gives other answers"):
        variant(read_lesson(plain_road, "road"), 1)


def test_an_ant_that_cannot_take_a_step_has_none():
    assert not has_variants(read_lesson('activity = "ant"\nstart = "A4"', "stuck"))


def test_the_shortest_walk_keeps_its_traps_beside_an_edge():
    lesson = read_lesson('activity = "ant"\nsteps = 1', "short")
    for number in range(1, 41):
        assert answers_and_traps(variant(lesson, number))[1] >= answers_and_traps(lesson)[1]


FIND = 'task = "find"\nslip = "{}"\nslip_step = {}\n'


@pytest.mark.parametrize(
    ("name", "slip", "step", "is_kept", "frozen"),
    [
        ("ant", "left-is-west", 4, True, "16e34776ad44"),
        ("flowchart", "or-equal", 9, True, "d4b735c7268f"),
        ("race-track", "a-lap-early", 8, False, "239cad5666a3"),
    ],
)
def test_a_find_lesson_moves_its_slip_about_and_keeps_its_rule_if_that_fits_enough_lines(
    name, slip, step, is_kept, frozen
):
    lesson = read_lesson(FIND.format(slip, step) + named(name).text, name)
    others = [variant(lesson, number) for number in range(1, 7)]
    slips = [it.key()["slip"] for it in others]
    assert ({it["rule"] for it in slips} == {slip}) == is_kept
    assert len({it["step"] for it in slips}) >= 5
    assert not [warning for it in others for warning in it.activity.warnings(it.setup)]
    assert fingerprint(others) == frozen


def test_no_lesson_to_mend_or_make_has_variants():
    files = [it for it in Path(__file__).with_name("tasks").glob("*.toml") if "find" not in it.name]
    assert files and not any(has_variants(LIBRARY.find(str(it))) for it in files)
