import asyncio
import re
from dataclasses import replace

import pytest
from PIL import Image

from tests.rigs.pi import MockPi
from tests.rigs.pico import MockPico
from tests.rigs.server import Server
from tests.rigs.trio import LIBRARY, Trio, lesson_named, positions, tracetable, views
from tests.rigs.usb import Usb
from tests.rigs.waiting import until
from tracetable.activities.situations import caption_of
from tracetable.activities.situations.forms import Caption
from tracetable.device.caption import lettering
from tracetable.device.caption.dots import dots
from tracetable.device.caption.lines import wrap
from tracetable.device.caption.pages import pages
from tracetable.device.caption.show import DIM_AFTER, OFF_AFTER, CaptionShow
from tracetable.device.loop import PanelLoop
from tracetable.device.profiles import read_profile
from tracetable.language.language import ENGLISH
from tracetable.table.ignored import Ignored
from tracetable.table.needs import Needs, Seat
from tracetable.table.table import Change
from tracetable_hardware.display import Display
from tracetable_hardware.gpio import GpioPanel
from tracetable_hardware.i2c import PiBus
from tracetable_hardware.panel import Button
from tracetable_hardware.screen import Glow


def said(trio):
    return " ".join(trio.looks["caption"] + trio.looks["caption_next"])


def drawn(trio, page=0):
    return dots(pages(caption_of(trio.table), ENGLISH)[page])


def test_the_type_is_12_dots_and_has_every_letter_that_the_lessons_need():
    assert {len(rows) for rows in lettering.bitmaps().values()} == {12}
    used = {
        c
        for lesson in LIBRARY.all()[3:8]
        for table in positions(lesson)
        for page in pages(caption_of(table), ENGLISH)
        for c in "".join(page.lines)
    }
    assert used <= lettering.bitmaps().keys()


def picture_of(caption, page=0):
    return Image.frombytes("1", (128, 64), dots(pages(caption, ENGLISH)[page]))


@pytest.mark.parametrize("line", ["colour is", "of Yjf ant’s", "Żółć, її É"])
def test_the_widest_gaps_in_a_line_are_its_spaces(line):
    heading = picture_of(Caption(line)).crop((0, 0, 128, 12))
    columns = "".join(map(str, heading.getprojection()[0])).strip("0")
    assert [len(gap) for gap in re.findall("00+", columns)] == [4] * line.count(" ")


def test_no_letter_touches_the_rule():
    rows = picture_of(Caption("gjpqy ęą", ["ÉŻЇ bdl"])).getprojection()[1]
    assert rows[11:16] == [1, 0, 1, 0, 1]


@pytest.mark.parametrize("ending", ["than 6?", "on C4?", "n = n − 1", "n < 10?", "and n."])
def test_a_sum_or_a_last_number_never_wraps_alone(ending):
    for letters in range(1, 40):
        assert wrap(f"{'i' * letters} {ending}")[-1].text.endswith(ending)


def test_how_to_lay_it_out_is_with_the_buttons_and_not_the_question():
    assert Trio("flowchart").looks["caption"][-2:] == [
        "Choose: ◀ ▶ Then: ●",
        "Back: how to lay it out.",
    ]


def test_it_gives_the_turn_the_role_the_step_the_question_and_the_choice():
    trio = Trio().play_until(step=2, question="heading")
    trio.press("2 next")
    assert trio.looks["caption"][0] == "Seat 2 updater, step 2"
    assert "Which way does it face now? ◀ north ▶" in said(trio)


def test_each_tile_and_shape_is_drawn_its_own_way():
    trio, corners = Trio("garden-16"), []
    for presses in (["1 next"] * 4, ["1 step", "2 step"], ["3 next"] * 5):
        for line in presses:
            trio.press(line)
            if trio.game.choice:
                corners.append(
                    Image.frombytes("1", (128, 64), drawn(trio)).crop((103, 39, 128, 64)).tobytes()
                )
    assert len(set(corners)) == 9


def test_wrong_answers_bring_the_hints_in_turn():
    trio = Trio()
    for hint in trio.game.lesson.notes.hints:
        trio.say("black")
        assert "✗ Not “black”." in trio.looks["caption"] and hint in said(trio)


def test_a_trio_that_thinks_for_long_is_offered_the_hints_in_any_mode():
    trio = Trio("flowchart", "step").play_until(step=2)
    show, plain = CaptionShow(trio.table, 0), caption_of(trio.table)
    hinted = [replace(plain, more=[hint]) for hint in trio.game.lesson.notes.hints]
    wanted = [dots(pages(caption, ENGLISH)[-1]) for caption in [plain, *hinted]]
    assert [show.at(seconds).draw() for seconds in (30, 40, 51)] == wanted


def test_it_says_why_a_drive_failed_and_what_a_review_is_about():
    trio = Trio("garden-21")
    trio.say("R", "S")
    trio.play_until(question="mend")
    assert "red circle ended on F3. Goal: D3" in " ".join(trio.looks["caption"])
    assert "blue star ended on D3. Goal: F3" in said(trio)
    trio = Trio("flowchart", "trace").play_until(step=10, question="branch")
    trio.say("yes")
    assert re.match(
        r"Look again at step 9 .*n less than 4\? You said: yes",
        said(trio.play_until(phase="review")),
    )


def test_the_menu_is_there_by_name():
    trio = Trio()
    trio.press("teacher", "1 step", "1 step", "3 step")
    assert "lesson: The ant’s own left Seat 2 ● back, 3 ● on" in said(trio)


def test_the_menu_says_what_restore_would_bring_back():
    trio, to_restore = Trio(), ["teacher", *["1 step"] * 4]
    trio.press(*to_restore)
    assert "restore: no earlier game" in said(trio)
    trio.press("back")
    trio.play_until(step=3).press("reset", *to_restore)
    assert "restore: Ant walk, step 3" in said(trio)


def test_a_script_gets_lamps_and_a_caption_that_says_why_a_press_was_ignored():
    script = "2 step\n1 step\nback\n1 say purple\n1 next\npause\n1 step"
    seen = views(tracetable("play", "ant", "--json", script=script))
    assert [view["caption"][1] for view in seen if view["press"] == "ignored"] == [
        *("It is seat 1’s turn.", "Choose first, with ◀ ▶.", "You cannot go back."),
        *("That is not a choice.", "Your hand is still up."),
    ]
    assert {name: len(lamps) for name, lamps in seen[0]["lamps"].items()} == {
        "question": 7, "choice": 7, "compass": 4, "seats": 3,
    }  # fmt: skip
    assert seen[1]["lamps"] == seen[0]["lamps"] != seen[5]["lamps"]


@pytest.mark.parametrize("lesson", ["ant", "flowchart", "race-track"])
def test_it_is_the_same_whatever_the_right_answer_is(lesson):
    trio = Trio(lesson)
    for step in (1, 2, 3):
        question = trio.play_until(step=step).game.position.question
        honest, right = trio.looks, question.right
        for choice in question.choices:
            object.__setattr__(question, "right", choice)
            assert trio.looks == honest
        object.__setattr__(question, "right", right)


def test_a_teachers_endless_words_are_cut_where_it_shows():
    text = lesson_named("garden-18").text.replace("You have", "W" * 300 + " ● you have")
    first, second = pages(caption_of(Trio(text).table), ENGLISH)
    assert "Which tile goes on C4?" in first.lines and second.lines[-1].endswith("…")
    assert all(lettering.width(line) <= 128 for line in second.lines) and any(dots(second))


def test_pages_repeat_and_it_dims_blanks_and_wakes():
    trio = Trio()
    show, now, seen = CaptionShow(trio.table, 0), 0, []
    while (showing := show.at(now)).seconds:
        seen.append((now, showing.glow, showing.draw() if now < 30 else None))
        now += showing.seconds
    assert [picture for *_, picture in seen[:4]] == [drawn(trio), drawn(trio, 1)] * 2
    assert all((glow is Glow.DIM) == (at >= DIM_AFTER) for at, glow, _ in seen)
    assert showing.glow is Glow.OFF and now >= OFF_AFTER
    show.changed(Change(ignored=Ignored.OUT_OF_TURN), now)
    assert show.at(now).glow is Glow.BRIGHT and show.at(now).draw() != drawn(trio)
    assert show.at(now + 3).draw() == drawn(trio)


def test_a_press_on_a_pi_reaches_the_glass():
    trio, profile = Trio(), read_profile('caption = "ssd1309"', "profile")

    async def play(pi):
        display = Display(
            profile.caption, PiBus(), lambda trouble: trouble and pytest.fail(trouble)
        )
        display.open()
        loop = PanelLoop(asyncio.get_running_loop(), GpioPanel(profile), pytest.fail)
        loop.connect(trio.table, lamps=True)
        loop.add_caption(display)
        pi.press(profile.pins[Button.NEXT_1])
        await asyncio.sleep(0)
        assert trio.game.choice == "black"
        wanted = drawn(trio)
        await asyncio.to_thread(until, lambda: pi.caption() == wanted)
        loop.close()
        display.close()

    with MockPi(controller="ssd1309") as pi:
        asyncio.run(play(pi))


def test_a_press_behind_a_pico_reaches_the_glass(data, tmp_path):
    data.mkdir()
    (data / "profile.toml").write_text('base = "pico"\ncaption = "sh1106"')
    trio, usb = Trio(), Usb(tmp_path)
    with MockPico(controller="sh1106") as pico:
        usb.lists(pico)
        with Server(data, command=usb.warm):
            until(lambda: pico.caption() == drawn(trio))
            trio.press("1 next")
            pico.press("1 next")
            until(lambda: pico.caption() == drawn(trio))


def test_a_puzzle_with_a_story_still_tells_its_goal():
    road = ["- - ? - - - F" if row == 3 else ". . . . . . ." for row in range(7)]
    trio = Trio(
        f'''activity = "garden"\ntitle = "Party"\nstory = "Off we go."\ntray = ["S"]
        map = """{chr(10).join(road)}"""
        plots = {{ S = {{ type = "transform", shape = "star" }}, F = {{ type = "finish" }} }}
        cars = [{{ start = "A4", heading = "east", goal = {{ shape = "star" }} }}]'''
    )
    assert re.search("Off we go. Goal: .* as a star", said(trio))


def test_a_colours_letter_is_the_boards_whatever_the_seats_language():
    """In Polish, B is white."""
    trio = Trio("garden-no-laps").play_until(question="colour")
    trio.table.set_needs(Needs(seats=(Seat("pl"),) * 3))
    assert any(
        trio.press(f"{trio.game.seat} next") and trio.game.choice == "blue" for _ in range(6)
    )
    assert pages(caption_of(trio.table), trio.table.language)[0].sketch.text == "B"
