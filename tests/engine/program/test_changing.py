"""Mending a program, and making one from a tray of lines."""

from random import Random

import pytest

from tests.engine.program.corpus import CODE, lesson_of, text_of
from tests.rigs.mends import works_when_traced
from tests.rigs.tasks import SAMPLES
from tests.rigs.trio import ROOT, Trio, lesson_named
from tracetable.activities.folders import presentation_of
from tracetable.activities.program.workshop import CAUSES
from tracetable.language.direction import unmarked
from tracetable.language.language import ENGLISH
from tracetable.store.library import built_in_lessons
from tracetable_engine.goals import with_a_goal
from tracetable_engine.lesson import read_lesson
from tracetable_engine.program.listing import Cause
from tracetable_engine.reading.faults import Refused
from tracetable_engine.tasks.trial import played_rightly
from tracetable_engine.workshop import Offer
from tracetable_engine.writing import lesson_data, write_toml

MEND, MAKE = SAMPLES["program-mend"], SAMPLES["program-make"]
EXAMPLES = ROOT / "host" / "tracetable" / "activities" / "program" / "examples"
LOOP, RED = "for x in range(1, 8):", 'light(x, 4, "red")'
COUNTING = "row = [3, 1]\nn = 0\nwhile n < 2:\n    n += 1\nprint(n)"


def shortfall(trio):
    words = presentation_of(trio.game.lesson).words
    return " ".join(map(ENGLISH.say, words.shortfall(trio.game.position.state)))


def answers_until_it_ends(trio):
    answers = 0
    while trio.sees["phase"] in ("playing", "swap"):
        question = trio.game.position.question
        trio.press(f"{trio.game.seat} step") if trio.game.swapping else trio.say(question.right)
        answers += 1
    return answers


# Mend


@pytest.mark.parametrize("mode", ["predict", "think"])
@pytest.mark.parametrize(
    ("part", "option", "told"),
    [
        ("line-3", "while n < 1:", "Output: 1. Goal: 3."),
        ("line-4", "n -= 1", "It goes round and round, and never stops."),
        ("line-4", "print(n)", "It goes round and round, and never stops."),
        ("line-4", "n = n * 9 - 1", "The number in line 4 grows too large."),
        ("line-4", "n += m", "Line 4 uses m, which has no value yet."),
        ("line-4", "n = row[n + 2]", "Line 4 wants place 2, and the list has no such place."),
        ("line-4", "n = 1 // n", "Line 4 divides by 0."),
        ("line-4", "n = int(input())", "Line 4 asks for an input, and none is left."),
        ("line-4", "return n", "Python cannot do line 4 here."),
        ("line-4", "else:", "Line 4 does not fit after the line above it."),
        ("line-1", "light(0, 9)", "Line 1 tries light(0, 9), which is off the grid."),
        ("line-1", "draw(3)", "Line 1 calls draw, which needs its def first."),
        ("indent-4", "0", "Line 3 ends in a colon, so it needs an indented line below it."),
        ("indent-2", "1", "Line 2 does not line up with the lines above it."),
    ],
)
def test_any_change_misses_within_a_few_answers_and_says_why(mode, part, option, told):
    text = text_of(COUNTING, task="mend", goal={"printed": [3]}, changes={part: [option]})
    trio = Trio(text, mode)
    answers_until_it_ends(trio)
    trio.say("mend", part, option, "try", *["yes"] * (mode == "predict"))
    if mode == "think":
        assert len(trio.sees["choices"]) >= 5 and {"error", "never"} & {*trio.sees["choices"]}
    assert answers_until_it_ends(trio) <= 10
    assert (trio.sees["question"], shortfall(trio)) == ("mend", told)
    assert len(trio.sees["state"]["printed"]) <= 5


def test_what_a_run_lights_before_it_fails_is_not_offered_as_a_wrong_outcome():
    code, changes = "light(1, 1)\nlight(2, 8)", {"line-2": "light(2, 2)"}
    trio = Trio(text_of(code, task="mend", goal={"lights": 2}, changes=changes), "think")
    assert trio.game.position.question.right == "error" and "A1" not in trio.sees["choices"]


def test_a_missing_name_stops_the_trace_where_python_would_and_the_outcomes_are_like_its_own():
    code, line = 'light(1, 2, "blue")\npass\nlight(4, 4, "red")', "light(y, 3)"
    changes = {"line-2": [line, "light(2, 2)"]}
    text = text_of(code, task="mend", goal={"lights": 3}, changes=changes)
    thinking, tracing = Trio(text, "think"), Trio(text)
    for trio in (thinking, tracing):
        answers_until_it_ends(trio)
        trio.say("mend", "line-2", line, "try")
    pictures = {*thinking.sees["choices"]} - {"error"}
    assert len(pictures) >= 3 and all(len(it.split()) == 2 for it in pictures)
    tracing.say("yes", "A2")
    question = tracing.game.position.question
    assert (question.about["line"], question.choices) == ("2", ("error",))


def test_a_missing_name_lets_nothing_else_through_on_its_line():
    with pytest.raises(Refused, match="cannot be"):
        lesson_of(COUNTING, task="mend", goal={"printed": 3}, changes={"line-4": "n = m + 2**n"})


def test_printing_the_word_error_is_not_stopping_with_one():
    text = text_of('print("error")', task="mend", goal={"printed": 1}, changes={"line-1": "pass"})
    question = Trio(text, "think").game.position.question
    assert question.right == '"error"' and "error" in question.choices


@pytest.mark.parametrize("line", ['c = "red"', 'print("#", 1)', 'print("error")'])
def test_a_choice_with_quotes_or_a_hash_can_be_said(line):
    lesson = with_a_goal(lesson_of(f"{line}\nprint(2)" if "=" in line else line, task="make"))
    assert line in Trio(lesson.text, "think").finish().game.setup.lines


def test_every_cause_has_a_childs_words():
    assert CAUSES.keys() == {*Cause}


def test_a_miss_names_its_run_and_the_first_light_that_is_wrong():
    trio = Trio(MEND.text).play_until(question="mend")
    assert (
        shortfall(trio)
        == "Input: 3. The light at x\xa03, y\xa03 should be on. Output: 6, 6. Goal: 6."
    )


def test_the_quick_search_agrees_with_tracing_each_program():
    works = [works_when_traced(MEND.traced, it) for it in MEND.task.programs(MEND.setup)]
    assert (len(works), sum(works)) == MEND.trials()[:2] == (24, 1)


def test_a_program_with_other_indents_and_comments_keeps_its_lines_and_its_meaning():
    code = "# rows\nfor y in range(1, 3):\n  for x in range(2):  # two\n    print(x)\n  print(y)"
    lesson = lesson_of(
        code, task="mend", goal={"printed": [0, 1, 0, 1, 2]}, changes={"indent-5": 0}
    )
    assert lesson.solved().lines[2:] == [
        "    for x in range(2):  # two",
        "        print(x)",
        "print(y)",
    ]


# Make


def making(*said, text=MAKE.text, mode="predict"):
    trio = Trio(text, mode)
    for choice in said:
        assert trio.say(choice) == "accepted", (choice, trio.sees["choices"])
    return trio


def test_an_indent_follows_a_colon_and_can_be_stepped_out():
    trio = making("add", LOOP, "add", RED, "add", RED, "move", "line-3", "out")
    assert trio.game.setup.lines == [LOOP, f"    {RED}", RED]
    trio.say("move", "line-3", "up", "remove", "line-1")
    assert trio.game.setup.lines == [RED, RED]


@pytest.mark.parametrize(
    ("said", "told"),
    [
        (["move", "line-2"], 'Line 2: light(x, 4, "red")'),
        (["change", "line-2", "line-2-value-1"], 'Line 2: light(x, ?, "red")'),
        (["change", "line-2", "line-2-value-2"], 'Line 2: light(x, 4, "?")'),
    ],
)
def test_the_next_seat_is_told_what_was_picked_to_change(said, told):
    trio = making("add", LOOP, "add", RED, *said)
    words = presentation_of(trio.game.lesson).words
    state, question = trio.game.position.state, trio.game.position.question
    for said in (words.aside(state, question), words.briefly(state, question)):
        assert told in unmarked(ENGLISH.say(said))


def test_a_call_is_not_put_inside_its_own_def_and_a_def_that_nothing_calls_is_named():
    trio = making("add", "def pair(x, y):", "add", "light(x, y)", "run", text="program-make-face")
    assert shortfall(trio).startswith("No line that runs calls pair.")
    trio.say("add", "pair(2, 2)")
    assert trio.game.setup.lines[1:] == ["    light(x, y)", "pair(2, 2)"]


def test_a_picture_of_their_own_meets_an_open_goal():
    trio = making("add", LOOP, "add", RED, "add", RED, "change", "line-3", "line-3-value-1", "7")
    trio.say("try", "yes"), answers_until_it_ends(trio)
    assert shortfall(trio) == "Colours: 1. Goal: 2 or more."
    trio.say("mend", "change", "line-3", "line-3-value-2", "green", "try", "yes")
    answers_until_it_ends(trio)
    assert trio.sees["phase"] == "done" and trio.sees["state"]["lit"]["G7"] == "green"


@pytest.mark.parametrize("mode", ["predict", "think"])
def test_they_can_watch_it_run_which_is_no_change_and_no_proof(mode):
    trio = making(*["add"] * (mode == "predict"), LOOP, "add", RED, "run", mode=mode)
    shown = [len(trio.game.lesson.activity.picture(it.state).lit) for it in trio.game.interlude]
    assert shown == [0, 1, 2, 3, 4, 5, 6, 7, 7] and len(trio.game.picture.lit) == 7
    assert "try" not in trio.sees["choices"] and shortfall(trio).startswith("Lights: 7. Goal: 13")
    trio.say("add")
    assert not trio.game.interlude
    trio.say('light(4, x, "blue")', "run")
    assert (trio.sees["phase"], shortfall(trio)) == ("building", "")


def built_in_think(name):
    """A trio that has built a Make's example, and has yet to try it."""
    trio = Trio(name, "think")
    while (advice := trio.game.lesson.activity.advice(trio.game.position.state)) != "try":
        trio.say(advice)
    return trio


@pytest.mark.parametrize("name", ["flag", "face", "picture", "reverse"])
def test_a_run_that_they_have_just_watched_is_not_predicted(name):
    watching, unseen = (built_in_think(f"program-make-{name}") for _ in range(2))
    watching.say("run", "try"), unseen.say("try")
    assert watching.sees["phase"] == "done" and unseen.sees["question"] == "outcome"


def test_the_bars_are_lit_while_they_watch_and_a_run_that_meets_its_goal_says_so():
    trio = built_in_think("program-make-reverse")
    trio.say("run")
    lesson, position = trio.game.lesson, trio.game.position
    pictures = [lesson.activity.picture(it.state) for it in trio.game.interlude]
    assert len({frozenset(it.marks) for it in pictures if len(it.marks) == 28}) == 4  # three swaps
    aside = presentation_of(lesson).words.aside(position.state, position.question)
    assert ENGLISH.say(aside) == "That run meets its goal. To finish, try it."


def test_a_change_after_watching_is_predicted_unless_it_is_taken_back():
    changed, restored = (built_in_think("program-make-reverse") for _ in range(2))
    for trio in (changed, restored):
        trio.say("run", "change", "line-2", "4")
    changed.say("try"), restored.say("change", "line-2", "3", "try")
    assert changed.sees["question"] == "outcome" and restored.sees["phase"] == "done"


def test_watching_tells_nothing_of_the_other_runs_which_are_still_predicted():
    money, price, cost = "money = int(input())", "price = int(input())", "cost = price + 3"
    lines = [money, price, cost, "money = money - cost", "print(money)"]
    said = [it for line in lines for it in ("add", line)][1:]
    trio = making(*said, "change", "4", "run", text="program-make-change", mode="think")
    assert (trio.sees["state"]["inputs"], shortfall(trio)) == ([10, 2], "")
    trio.say("try")
    assert (trio.sees["question"], trio.sees["state"]["inputs"]) == ("outcome", [20, 5])


@pytest.mark.parametrize("name", CODE)
def test_any_kind_of_program_can_be_made_and_takes_its_own_result_as_the_goal(name):
    lesson = with_a_goal(lesson_of(CODE[name], task="make", inputs=[2, 4], spare=["n = 0"]))
    assert len(lesson.setup.goals) == 2 and read_lesson(lesson.text, lesson.id) == lesson
    assert Trio(lesson.text, "think").finish().game.setup.code == lesson.setup.code


def test_a_tray_of_other_numbers_and_of_many_lines_comes_in_pages():
    tray = ["n = 1", "print(n)", *(f"n {sign}= 2" for sign in ("+", "-", "*", "//", "%")), "pass"]
    code = "n = 9\n" + "n += 1\n" * 7 + "print(n)"
    trio = Trio(text_of(code, task="make", tray=tray, goal={"printed": 16}))
    trio.say("add")
    first, seat = trio.sees["choices"], trio.game.seat
    trio.say("more")
    assert trio.game.seat == seat  # looking is no turn
    assert (len(first), {*first, *trio.sees["choices"]}) == (7, {*tray, "more"})
    trio.say("more")
    assert trio.sees["choices"] == first
    assert Trio(trio.game.lesson.text).finish().game.setup.code == f"{code}\n"


def built_blind(lesson, dice, changes):
    """Yield the draft after each change of a trio that picks at random."""
    workshop = lesson.traced.workshop
    draft = workshop.blank(lesson.setup)
    for _ in range(changes):
        said = ()
        while isinstance(found := workshop.edit(draft, said), Offer):
            assert 1 <= len(found.choices) <= 7
            said += (dice.choice([it for it in found.choices if it not in ("run", "try")]),)
        yield (draft := found)


def blind_wins(lesson, trios):
    """How many of them meet the goal in any of five tries, with three changes before each."""
    judge, wins = lesson.traced.workshop.quick_judge, 0
    for seed in range(trios):
        tries = [*built_blind(lesson, Random(seed), 15)][2::3]
        wins += any(judge(draft, ())({}) for draft in tries)
    return wins


def test_a_make_is_seldom_won_blind():
    lessons = [
        lesson_named(str(EXAMPLES / "program-make.toml")),
        *(it for it in built_in_lessons() if it.makes_a_program),
    ]
    wins = {it.id: blind_wins(it, 60) for it in lessons if it.traced.name == "program"}
    assert max(wins.values()) <= 3, wins


@pytest.mark.parametrize("name", ["stripes", "calls", "bubble", "down"])
def test_whatever_is_built_can_be_predicted_traced_and_told(name):
    lesson = with_a_goal(lesson_of(CODE[name], task="make", inputs=[3], spare=["return 1"]))
    traced, words = lesson.traced, presentation_of(lesson).workshop
    for draft in built_blind(lesson, Random(name), 60):
        forecast = traced.rounds.forecast(traced.start(draft), True)
        assert forecast.right in forecast.possible and 4 <= len(forecast.possible) <= 7
        *_, last = played_rightly(traced, draft)
        assert last.ending == "met" or ENGLISH.say(words.misses(last.run, brief=True)[0])


# Written by a teacher


def test_a_goal_may_be_drawn_or_listed_and_is_written_back():
    drawn = "\n".join([*["......."] * 5, " . B . . . . .", "y......"])
    one, other = (
        lesson_of("light(1, 1)", task="mend", goal={"lit": lit}, changes={"line-1": "pass"})
        for lit in (drawn, ["b2: Blue", "A1"])
    )
    assert one.setup == other.setup == read_lesson(write_toml(lesson_data(one)), "it").setup


@pytest.mark.parametrize(
    ("lesson", "old", "new", "fault"),
    [
        (MEND, "[[3], [4]]", "[3, 4, 5]", "2 goals, and the inputs make 3 runs"),
        (MEND, "B2 red", "B2 pink", r'"lit" has "B2 pink". Write a cell'),
        (MEND, ". r . . . . .", ". r . . . .", r'line 29: this row is ".r....". Draw 7 rows'),
        (MEND, "printed = [8]", "prints = [8]", 'Did you mean "printed"'),
        (MEND, "line-3", "line-9", '"line-9" is no part of this program'),
        (MEND, "range(size):", "range(size)", '"line-2" cannot be .* one line of Python'),
        (MEND, "light(x, 1,", "light(x / 2, 1,", '"line-3" cannot be'),
        (MEND, "[0, 1]", "[0, 8]", "how many steps it is indented, from 0 to 4"),
        (MAKE, "light(x, x,", "import light(x,", r"in \"import.*Python cannot read this line"),
        (MAKE, "most_lines = 6", "most_lines = 2", "could not make your example. .* most_lines"),
        (MAKE, "spare", "tray", "could not make your example. .* comes from the tray"),
        (MAKE, "lights = 13", "lights = 14", "your example .* does not end as it should"),
    ],
    ids=lambda it: it if isinstance(it, str) else it.id,
)
def test_a_fault_is_named_with_its_mend(lesson, old, new, fault):
    with pytest.raises(Refused, match=fault):
        lesson_named(lesson.text.replace(old, new))


def test_a_make_that_shows_nothing_has_nothing_to_aim_for():
    with pytest.raises(Refused, match=r"nothing to aim for\. End it with a print"):
        lesson_of("n = 1\nn += 1", task="make")
