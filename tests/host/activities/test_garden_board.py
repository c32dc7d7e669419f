"""What a garden's board shows: its roads, its laid tiles, its cars and how they did."""

from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from tests.rigs.puzzles import SMALL, any_puzzle, driven
from tests.rigs.trio import Trio, lesson_named
from tracetable.activities.drawing import board
from tracetable.activities.garden.pieces import road_links
from tracetable.activities.garden.screen import buttons, parking
from tracetable.activities.garden.tabletop import GardenTabletop
from tracetable.activities.garden.words import GardenWords
from tracetable.language.language import ENGLISH
from tracetable.views.tabletop import prints
from tracetable_engine.board import CELLS
from tracetable_engine.garden import rules
from tracetable_engine.garden.picture import picture
from tracetable_engine.writing import write_toml


def laid(lesson, *tiles):
    trio = Trio(lesson)
    for tile in tiles:
        trio.say(tile)
    return trio


def drawn(trio, **how):
    return ElementTree.fromstring(board(ENGLISH, trio.game.lesson, trio.game.shown.state, **how))


def presses(trio, **how):
    return [it.get("data-press") for it in drawn(trio, **how).findall(".//*[@data-press]")]


def test_each_laid_tile_can_be_touched_to_change_it():
    assert presses(laid("garden-21", "S"), can_change=True) == ["change D5"]
    trio = laid("garden-21", "S", "R")
    assert presses(trio) == []
    assert presses(trio, can_change=True) == ["change D5", "change F5"]


def test_when_asked_which_tile_the_laid_ones_are_the_choices():
    trio = laid("garden-21", "-", "R")
    trio.press("change")
    state, question = trio.game.shown.state, trio.game.shown.question
    assert presses(trio, taps=question.choices, can_change=True) == ["say D5", "say F5"]
    notes = buttons(state, question).notes
    assert [ENGLISH.say(notes[it]) for it in question.choices] == [
        "road",
        "gate for red, others go south",
    ]


def badges(trio):
    return ["".join(it.itertext()).strip() for it in drawn(trio).findall(".//*[@class='badge']")]


def test_ticks_crosses_and_lights_follow_each_cars_goal():
    wrong = laid("garden-21", "R", "S").play_until(question="mend")
    assert badges(wrong) == ["✓", "✕", "✕"]
    assert len(drawn(wrong).findall(".//*[@class='finished']")) == 1  # which hops for joy
    assert [it.mood for it in picture(wrong.game.shown.state).tokens] == ["happy", *["wilted"] * 2]
    right = Trio("garden-23").finish()
    assert badges(right) == ["✓"] * 3
    assert picture(right.game.shown.state).tokens[1].mood == "happy"


def why(trio, **how):
    state = trio.play_until(question="mend").game.shown.state
    return [ENGLISH.say(it) for it in GardenWords().shortfall(state, **how)]


def test_every_reason_for_a_miss_names_its_car():
    assert why(laid("build-a-car", "H", "B")) == [
        "The green circle ended as a heart, but the goal is a star.",
        "The green circle ended blue, but the goal is yellow.",
    ]
    assert why(laid("garden-19", "W", "L")) == [
        "The yellow star ended with a lap count of 2, but the goal is 3."
    ]
    assert why(laid("garden-16", "H"), brief=True) == ["The green heart was stopped by a gate."]


def test_cars_that_look_alike_are_told_apart_in_goals_and_misses():
    second = '{ start = "B4", heading = "east", goal = { shape = "heart" } }'
    trio = laid(SMALL.replace("cars = [", f"cars = [{second}, "), "-", "S")
    goal = ENGLISH.say(GardenWords().goal(trio.game.lesson.setup))
    for reason, cell in zip(why(trio, brief=True), ["B4", "A4"], strict=True):
        assert reason == f"The green circle from {cell} ended as a star. Goal: heart."
        assert f"the green circle from {cell} ends up" in goal


def links(track):
    return {f"{a}{b}" for a, b in road_links(track)}


def test_a_road_tile_joins_up_whichever_way_the_road_runs():
    state = laid("garden-20", "Y", "-", "-").game.shown.state
    assert {"D2D3", "D3D4", "A4B4", "B4C4"} <= links(state.track)
    turns = {str(it.cell): it.turn for it in GardenTabletop().pieces(state) if it.loose}
    assert (turns["B4"], turns["D3"]) == (1, 0)


def test_every_stretch_that_a_car_drives_is_drawn():
    stretches = 0
    for dice in map(Random, range(40)):
        plan = lesson_named(write_toml(any_puzzle(dice))).setup
        track = plan.with_layout(dice.choice(list(driven(plan))))
        for start, car in zip(track.cars, rules.key(track)["cars"], strict=True):
            for a, b in pairwise([start.cell, *map(CELLS.get, car["path"])]):
                if a not in track.teleports:
                    stretches += 1
                    assert "".join(sorted([str(a), str(b)])) in links(track) & links(plan)
    assert stretches > 300


@pytest.mark.parametrize(("corner", "is_a_curve"), [("v", True), ("+", False), ("S", False)])
def test_a_corner_is_a_curve_only_if_a_car_can_take_it(corner, is_a_curve):
    rows = f"- ? ? {corner} . . .\n. . . | . . .\n. . . F . . .\n"
    text = SMALL.replace("- ? ? F . . .\n" + ". . . . . . .\n" * 2, rows)
    drawn_links = links(lesson_named(text).setup)
    assert {"C4D4", "D2D3"} <= drawn_links and ("D3D4" in drawn_links) == is_a_curve


def test_a_laid_road_leaves_a_mark_on_the_page_and_on_the_twin():
    trio = laid("garden-21", "-")
    tile = drawn(trio).find(".//*[@data-tile='D5']")
    assert "".join(tile.itertext()).split() == ["road"]
    assert tile.find("*[@class='laid']") is not None
    twin = prints.board(ENGLISH, GardenTabletop().pieces(trio.game.shown.state))
    on_top = ElementTree.fromstring(f"<g>{twin.inside}</g>").findall("*[@data-cell='D5']")[-1]
    assert on_top.find("*[@class='loose']") is not None


def test_a_trail_goes_into_the_teleport_and_jumps_from_there():
    token = drawn(Trio("garden-22").finish()).find(".//*[@data-token]")
    assert token.get("data-trail").split() == ["350,150,0", "350,50,0,1", "650,50,0"]


@pytest.mark.parametrize("on_a_tile", [False, True])
def test_however_many_cars_share_a_cell_they_stay_inside_it(on_a_tile):
    (car,) = lesson_named("race-track").setup.cars
    for crowd in range(1, 9):
        places = {parking((car,) * crowd, n, on_a_tile) for n in range(crowd)}
        assert len(places) == crowd
        assert all(max(abs(x), abs(y)) + 38 * size <= 50 for x, y, size in places)


def circles(trio, **how):
    return [int(it.get("data-lap")) for it in drawn(trio, **how).findall(".//*[@data-lap]")]


def test_there_are_as_many_lap_circles_as_laps():
    assert circles(Trio("race-track")) == circles(Trio("race-track"), paper=True) == [1, 2, 3, 4, 5]
    assert circles(Trio("garden-16"), paper=True) == []
    assert circles(laid("garden-19", "-", "L").play_until(question="mend")) == [1, 2, 3, 4]
    long = Trio(lesson_named("race-track").text.replace("laps = 5", "laps = 9"))
    assert (circles(long), circles(long.finish())) == ([1, 2, 3, 4, 5, 6, 7], [8, 9])


def test_only_a_puzzles_level_card_says_how_to_change_a_tile():
    for name, says in {"garden-21": True, "race-track": False, "ant": False}.items():
        card = prints.level_card(ENGLISH, lesson_named(name), None)
        assert ("pause, then back" in card.inside) == says
