"""Think mode on a real table: its lights, its caption and its voice."""

from tests.engine.test_think import FIND, MEND, predict, thinking
from tests.rigs.trio import as_buttons
from tracetable.device.lights import palette
from tracetable.device.lights.scene import PERIOD, place
from tracetable.device.lights.show import Show
from tracetable.device.lights.signals import BOTH_STRIPS
from tracetable.device.voice import content
from tracetable.language.language import ENGLISH
from tracetable.table.interlude import ends_of
from tracetable.views.tabletop import twin
from tracetable_engine.board import ALL_CELLS, CELLS
from tracetable_hardware.panel import COMPASS, SEAT_LAMPS
from tracetable_hardware.profile import Profile


def watched(trio):
    show = Show(trio.table, 0)
    trio.table.watch(lambda change: show.changed(change, 0))
    return show


def cells(frame, colour):
    return {str(cell) for cell in ALL_CELLS if frame[place(cell)] == colour}


def heard(trio):
    return " ".join(passage.spoken for passage in content.after(trio.table.latest, trio.table))


def test_a_right_pick_and_a_wrong_one_look_and_sound_alike():
    right, wrong = thinking(), thinking()
    shows = watched(right), watched(wrong)
    right.say("D3"), wrong.say("C4")
    for tenths in range(30):
        assert shows[0].wanted(tenths / 10) == shows[1].wanted(tenths / 10)
    assert heard(right) == heard(wrong)


def test_each_seats_lamp_lights_in_turn_with_its_pick():
    show = watched(trio := thinking())
    trio.say("D3", "C4", "B3")
    for seat, pick in enumerate(["D3", "C4", "B3"]):
        frame = show.wanted(seat + 0.5)
        assert cells(frame, palette.PINK) == {pick}
        assert [frame[lamp] == palette.PINK for lamp in SEAT_LAMPS].index(True) == seat
    assert "Seat 2: C4." in heard(trio)


def test_the_table_walks_a_foreseen_round_step_by_step():
    show = watched(trio := thinking())
    predict(trio)
    frames = [show.wanted(end - 0.01) for end in ends_of(trio.game.interlude)]
    assert [len(cells(frame, (0, 0, 0))) for frame in frames] == [0, 1, 2, 3, 3]
    assert "Result: D3" in heard(trio) and "Move the ant to D3." in heard(trio)


def test_a_choice_does_not_hide_the_colour_of_the_square_that_it_is_on():
    show = watched(trio := thinking("ant-shadows"))
    black = {str(cell) for cell in trio.game.setup.black}
    for name in set(trio.sees["choices"]) - {"D4"}:
        shown = {show.wanted(share * PERIOD)[place(CELLS[name])] for share in (0.1, 0.6)}
        assert shown == {palette.BLUE, (0, 0, 0) if name in black else palette.DIM}
    assert black & set(trio.sees["choices"])


def test_never_stopping_is_the_whole_compass():
    show = watched(trio := thinking(MEND.replace('next = "stop"', 'next = "test"')))
    trio.press("1 prev", "1 prev")
    assert trio.sees["choice"] == "never"
    assert {show.wanted(0)[pixel] for pixel in COMPASS} == {palette.PINK}


def test_each_of_their_lines_has_a_lamp_and_shows_the_board_that_it_left():
    show = watched(trio := thinking(FIND))
    trio.press(*as_buttons(trio.game, "1 say 2")[:-1])
    frame, lines = show.wanted(0), len(trio.sees["choices"])
    lamps = [frame[pixel] for pixel in BOTH_STRIPS]
    assert lamps[:lines] == [palette.BLUE, palette.PINK, *[palette.BLUE] * (lines - 2)]
    assert frame[place(CELLS["C4"])] == (0, 0, 0)
    assert ">step 2<" in twin.picture(trio.table, Profile(), ENGLISH)
    assert "C4, white, left, west, black, B4" in " ".join(trio.looks["caption"])
    assert "west" in heard(trio)


def test_a_listener_is_told_the_board_before_predicting_and_the_box_when_tracing():
    trio = thinking("flowchart")
    assert "n less than 4" in content.standing(trio.table).spoken.replace(" is ", " ")
    predict(trio, wrong=[1])
    assert "and n is 1" in content.standing(trio.table).spoken


def test_the_caption_keeps_the_failing_run_until_something_has_changed():
    trio = thinking(MEND)
    predict(trio)
    trio.say("mend")
    assert "Start 4 gave 4. Goal: 6. Last steps: 4." in " ".join(trio.looks["caption_next"])
    trio.say("test", "n < 6")
    assert "Goal: 6" not in " ".join([*trio.looks["caption"], *trio.looks["caption_next"]])
