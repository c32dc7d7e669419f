from itertools import pairwise, product

import pytest
from coloraide import Color
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.film import Film
from tests.rigs.trio import Trio, mashing, right_line
from tracetable.device.lights import palette
from tracetable.device.lights.scene import PERIOD, place
from tracetable.device.lights.show import Show
from tracetable_engine.board import ALL_CELLS, CELLS, Heading
from tracetable_hardware.panel import CHOICE_STRIP, COMPASS, GRID, SEAT_LAMPS
from tracetable_hardware.power import levels
from tracetable_hardware.profile import BUILT_IN

LEVELS = levels(BUILT_IN["standard"])


def brightness(colour):
    """What an eye with no colour vision gets from the pixel, whose light is linear."""
    return sum(
        share * LEVELS[value] for share, value in zip((0.21, 0.72, 0.07), colour, strict=True)
    )


def most_flashes_a_second(times, values, threshold):
    turns, direction, extreme = [], 0, values[0]
    for time, value in zip(times, values, strict=True):
        if (value - extreme) * direction > 0:
            extreme = value
        elif abs(value - extreme) > threshold:
            turns.append(time)
            direction, extreme = (1 if value > extreme else -1), value
    return max((sum(t <= u <= t + 1 for u in turns) for t in turns), default=0) / 2


def assert_calm(film):
    times = [time for time, _ in film.frames]
    pixels = list(zip(*([brightness(c) for c in frame] for _, frame in film.frames), strict=True))
    assert max(most_flashes_a_second(times, pixel, 0.5) for pixel in pixels) <= 3
    whole = [sum(moment) / 70 for moment in zip(*pixels, strict=True)]
    assert most_flashes_a_second(times, whole, 0.07 * LEVELS[255]) <= 3  # WCAG allows 0.1


@pytest.mark.parametrize("gap", [0.02, 0.05, 0.11, 0.15])
@pytest.mark.parametrize(
    "lines",
    [
        ["pause"],
        ["teacher", "back"],
        ["1 next"],
        ["1 say black"],
        ["2 step"],
        ["1 step"],
        ["back"],
        ["lay"],
    ],
)
def test_hammering_a_button_does_not_make_the_table_flash(lines, gap):
    film = Film(Trio())
    for line in lines * 40:
        film.trio.press(line)
        film.run(gap)
    assert_calm(film)


@settings(max_examples=30)
@given(
    st.sampled_from(
        ["ant", "flowchart", "race-track", "garden-three-gates", "garden-21", "practice"]
    ),
    st.sampled_from(["step", "predict", "trace"]),
    st.sampled_from(["standard", "smallest"]),
    st.sampled_from([0.01, 0.06, 0.13]),
    mashing("teacher", "reset", "restore", "lay"),
)
def test_mashing_does_not_make_the_table_flash(lesson, mode, name, gap, moves):
    film = Film(Trio(lesson, mode), BUILT_IN[name].lamps)
    for move in moves:
        film.trio.mash(move)
        film.run(gap)
    assert_calm(film)


def test_the_lights_catch_up_once_the_hammering_stops():
    film = Film(Trio())
    for _ in range(21):
        film.trio.press("pause")
        film.run(0.03)
    assert film.run(1.5)[-1] == Film(film.trio).run(0.1)[0]


def ant_at(cell, heading, colour, others):
    black = [str(c) for c in ALL_CELLS if (colour if c == cell else others) == "black"]
    return f'activity = "ant"\nstart = "{cell}"\nheading = "{heading}"\nblack = {black}'


def read_in_grey(frames, lamps):
    """The ant's cell, heading and square by brightness alone, from the first two of these frames.

    It is at rest in the first, and winking in the second.
    """
    grey, winking = ([brightness(colour) for colour in frame] for frame in frames)
    white = brightness(palette.MARKS["white"])
    (ant,) = [p for p in GRID if abs(grey[p] - winking[p]) > 0.1 * white]
    assert grey[ant] > 2 * white or grey[ant] == 0
    if lamps:
        (heading,) = [way for way, p in zip(Heading, COMPASS, strict=True) if grey[p]]
    else:
        # The halo's corners may lie anywhere, but a whole edge of the rest must glow.
        plain = {ALL_CELLS[p] for p in GRID if p != ant and grey[p] in (0, white)}
        (heading,) = [way for way in Heading if all(c.neighbour(way) for c in plain)]
    return ALL_CELLS[ant], heading, "white" if grey[ant] > white else "black"


@pytest.mark.parametrize("lamps", [True, False], ids=["standard", "smallest"])
def test_the_ant_can_be_read_without_colour_vision_everywhere(lamps):
    for *ant, others in product(ALL_CELLS, Heading, ["white", "black"], ["white", "black"]):
        show = Show(Trio(ant_at(*ant, others), "step").table, 0, lamps=lamps)
        # On the smallest table the seat's marker rests for the middle third of each pulse.
        frames = [show.frame(share * PERIOD)[0] for share in (0.35, 0.6)]
        assert read_in_grey(frames, lamps) == tuple(ant)


@pytest.mark.parametrize("vision", ["protan", "deutan", "tritan"])
def test_the_ants_colours_stay_apart_for_the_colour_blind(vision):
    wink, squares = palette.YELLOW, [palette.MARKS["white"], (0, 0, 0)]
    seen = [Color(palette.css(c)).filter(vision) for c in [wink, *squares]]
    assert min(a.delta_e(b, method="2000") for a in seen for b in seen if a is not b) > 15


@pytest.mark.parametrize("lesson", ["ant", "flowchart", "race-track"])
def test_the_seat_in_turn_is_shown_on_both_tables(lesson):
    trio, columns = Trio(lesson, "step"), {1: "AB", 2: "CDE", 3: "FG"}
    while seat := trio.game.seat:
        lamps = [brightness(Film(trio).run(0.1)[0][p]) for p in SEAT_LAMPS]
        assert lamps.index(max(lamps)) + 1 == seat
        bare = Show(trio.table, 0, lamps=False).frame(0)[0]
        marked = {str(ALL_CELLS[p])[0] for p in GRID if bare[p] in (palette.AMBER, palette.VIOLET)}
        assert marked and marked <= set(columns[seat])
        trio.table = trio.table.detached_copy()  # which the film no longer watches
        trio.press(right_line(trio.game))


def test_the_car_rolls_cell_by_cell():
    film = Film(Trio("race-track"))
    film.trio.say("go")
    cells = [str(ALL_CELLS[f.index(palette.YELLOW)]) for f in film.run(1.9)]
    assert " ".join(dict.fromkeys(cells)) == "B4 B5 B6 C6 D6 E6 F6 F5 F4 E4 D4"


def test_a_looping_sprout_spins():
    frames = Film(Trio("garden-no-counter").finish()).run(PERIOD / 2 - 0.2)
    around = [place(CELLS[name]) for name in ("B5", "C4", "B3", "A4")]
    brightest = [max(around, key=lambda p: brightness(frame[p])) for frame in frames[1:]]
    assert list(dict.fromkeys(brightest)) == around


@pytest.mark.parametrize(
    ("lesson", "cheered"), [("race-track", True), ("garden-no-counter", False)]
)
def test_only_a_finish_is_celebrated(lesson, cheered):
    film = Film(Trio(lesson))
    film.trio.finish()
    assert any(any(frame[place(CELLS["G7"])]) for frame in film.run(6)) == cheered


def test_a_wrong_answer_is_one_soft_swell_that_leaves_the_board_alone():
    film, calm = Film(Trio()), Film(Trio())
    film.trio.say("black")
    frames = film.run(0.95)
    assert frames[0][:49] == calm.run(0.1)[0][:49]
    swell = [frame[CHOICE_STRIP[0]][0] for frame in frames]
    assert 0 < max(abs(a - b) for a, b in pairwise(swell)) < 25
