import pytest

from tests.rigs.puzzles import driven, solutions_of
from tests.rigs.trio import LIBRARY, Trio, lesson_named
from tracetable.activities.situations import prompt_of
from tracetable.language.language import ENGLISH
from tracetable.store.check import findings
from tracetable_engine.garden import rules
from tracetable_engine.notes import write_notes

LEVELS = ["build-a-car", *(f"garden-{n}" for n in range(16, 24))]


def solutions(level):
    return {"".join(layout) for layout in solutions_of(lesson_named(level).setup)}


def ending(level, layout):
    return rules.key(lesson_named(level).setup.with_layout(tuple(layout)))["cars"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_can_be_solved_but_not_by_guessing_and_fits_the_lights(level):
    lesson = lesson_named(level)
    found = findings(lesson, LIBRARY)
    assert 1 <= found["solutions"] <= found["arrangements"] / 2
    assert found["warnings"] == []
    assert len(lesson.notes.hints) == 2


@pytest.mark.parametrize("level", LEVELS)
def test_the_solvers_short_cut_agrees_with_driving_every_arrangement(level):
    plan = lesson_named(level).setup
    assert solutions_of(plan) == [
        way for way, cars in driven(plan).items() if plan.goal_is_met(cars)
    ]


def test_the_first_levels_need_the_property_that_is_asked_for():
    assert solutions("build-a-car") == {"SY", "YS"}
    assert solutions("garden-16") == {"S"}
    assert solutions("garden-17") == {"RS", "RH", "RB", "SR", "HR"}  # C4, then B2 before it


def test_18_fails_in_the_other_order():
    assert solutions("garden-18") == {"HG"}
    assert ending("garden-18", "GH")[0]["status"] == "withered"


def test_19_needs_counter_and_exit_and_can_be_built_never_to_end():
    assert solutions("garden-19") == {"XL"}
    assert ending("garden-19", "X-")[0]["status"] == "looping"


def test_20_needs_the_transform_inside_the_loop():
    (solution,) = solutions("garden-20")
    wash = lesson_named("garden-20").setup.slots[solution.index("Y")]
    assert ending("garden-20", solution)[0]["path"].count(str(wash)) == 2


def test_21_needs_both_gates():
    assert solutions("garden-21") == {"SR"}


def test_22_leaves_before_the_laps_are_done():
    assert solutions("garden-22") == {"R"}
    assert (ending("garden-22", "R")[0]["laps"], ending("garden-22", "-")[0]["laps"]) == (1, 5)


def test_23s_cars_end_differently():
    (solution,) = solutions("garden-23")
    assert len({car["status"] for car in ending("garden-23", solution)}) == 3


def test_the_levels_use_every_plot_and_every_way_of_failing():
    plots = [plot for level in LEVELS for plot in lesson_named(level).setup.legend.values()]
    assert len({plot.kind for plot in plots}) == 9
    assert len({plot.fail for plot in plots if plot.kind == "gate"}) == 3


def test_every_built_in_lesson_has_its_notes():
    assert all(all(write_notes(lesson.notes).values()) for lesson in LIBRARY.all())


@pytest.mark.parametrize("mode", ["step", "predict", "trace"])
def test_a_miss_shows_how_it_ended_and_returns_to_their_own_layout(mode):
    trio = Trio("garden-18", mode)
    trio.press("1 prev", "1 step", "2 step")
    trio.play_until(question="mend")
    assert "stopped by a gate" in ENGLISH.say(prompt_of(trio.table).detail)
    trio.say("mend")
    assert trio.sees["phase"] == "building"
    assert trio.sees["state"]["slots"] == {"C4": "G", "E4": "H"}
    trio.say("H")
    assert trio.sees["state"]["slots"] == {"C4": "H", "E4": "G"}
    assert trio.finish().sees["state"]["cars"][0]["status"] == "finished"


def test_the_smallest_table_builds_with_step_buttons_alone():
    trio = Trio("garden-18", "step", can_choose=False)
    trio.press("2 step", "3 step", "1 step", "2 step")
    assert trio.sees["state"]["slots"] == {"C4": "H", "E4": "G"}


def test_the_levels_are_chained_and_roles_move_on_between_them():
    trio, played, drivers = Trio("build-a-car"), [], []
    while True:
        drivers.append(trio.play_until(question="drive").sees["seat"])
        played.append(trio.finish().sees["lesson"])
        if trio.press("2 step") == "ignored":
            break
        assert trio.sees["phase"] == "swap"
    assert played == [LEVELS[0], "race-track", *LEVELS[1:]]
    assert drivers[:4] == [2, 3, 1, 2]
