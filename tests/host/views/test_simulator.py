import io
import json
import re
import subprocess

import pytest
from rich.console import Console

from tests.rigs.terminal import on_a_terminal
from tests.rigs.trio import CASES, COMMAND, LIBRARY, Trio, tracetable, views
from tracetable.activities import prompts
from tracetable.device.buttons import push
from tracetable.language.language import ENGLISH
from tracetable.views.script.pipe import lines_from
from tracetable.views.terminal.keyboard import presses_for
from tracetable.views.terminal.screen import screen
from tracetable_engine.reading.faults import Refused
from tracetable_hardware.panel import DARK


def test_the_opening_line():
    (opening,) = views(tracetable("play", "ant", "--json"))
    expected = {
        **{"lesson": "ant", "mode": "predict", "phase": "playing", "press": None, "step": 1},
        **{"seat": 1, "role": "reader", "question": "colour", "choices": ["white", "black"]},
        **{"choice": None, "mistake": None},
        "state": {"cell": "D4", "heading": "north", "black": []},
    }
    assert {name: opening[name] for name in expected} == expected
    assert re.fullmatch("(#[0-9a-f]{6}){49}", "".join(map("".join, opening["grid"])))


def test_the_grid_has_row_7_first():
    (opening,) = views(tracetable("play", CASES / "ant-in-a-corner.toml", "--json"))
    assert opening["grid"][6][0] != opening["grid"][0][0] == opening["grid"][6][1]


def test_each_press_gets_a_line_and_comments_get_none():
    script = "# hello\n\n1 say black\n2 step\n1 say white\nteacher\nteacher\nrestore\n"
    seen = views(tracetable("play", "ant", "--json", "--seats", "1,3", script=script))
    assert [view["press"] for view in seen[1:4]] == ["wrong", "ignored", "accepted"]
    assert [view["question"] for view in seen[5:]] == ["colour", "turn"]


def test_a_line_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "play", "ant", "--json"], **pipes) as play:
        play.stdout.readline()
        play.stdin.write(b"1 prev\n")
        assert json.loads(play.stdout.readline())["choice"] == "white"


@pytest.mark.parametrize(
    ("line", "mend"),
    [("4 step", "1, 2 or 3"), ("1 stpe", '"step"'), ("1 say", "say left"), ("1 back", "alone")],
)
def test_a_bad_line_is_refused_with_its_number(line, mend):
    done = tracetable("play", "ant", "--json", script=f"1 next\n\n{line}\n1 step\n")
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 2)
    assert "line 3" in done.stderr and mend in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_may_come_a_byte_at_a_time_in_any_form(encoding, ending):
    lines = ["# café", "", "1 say “left”"]
    chunks = (bytes([byte]) for byte in ending.join(lines).encode(encoding))
    assert list(lines_from(lambda: next(chunks, b""))) == lines


@pytest.mark.parametrize(
    ("encoding", "line"),
    [("utf-16", 1), ("utf-16-le", 1), ("utf-16-be", 1), ("cp1252", 2), ("mac_roman", 2)],
)
def test_a_script_that_is_not_utf_8_is_told_so(encoding, line):
    chunks = iter(["1 next\r\n1 say “left”\r\n".encode(encoding)])
    with pytest.raises(Refused, match=f"standard input, line {line}: this is not UTF-8. Save"):
        list(lines_from(lambda: next(chunks, b"")))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["trace", "flowchrt"], 'Did you mean "flowchart"'),
        (["trace", "nowhere.toml"], "nowhere.toml"),
        (["play", "ant", "--seats", "1,4"], "as in 1,3"),
        (["run", "--profile", "smalest"], '"smallest"'),
        (["run", "--profile", "smallest", "--mode", "trace"], "--mode step"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    done = tracetable(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr and "Traceback" not in done.stderr


def test_keys_and_lists_are_readable_or_json():
    assert "1→3→5→4" in tracetable("trace", "flowchart").stdout
    assert "C3, C4, D3, D5, E4, E5" in tracetable("trace", "ant").stdout
    assert "finished" in tracetable("trace", "race-track").stdout
    assert "race-track" in tracetable("lessons").stdout
    (listed,) = views(tracetable("lessons", "--json"))
    assert listed[0] == {"id": "ant", "activity": "ant", "title": "Ant walk", "task": "trace"}


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_on_a_terminal_it_is_the_whole_table(no_colour):
    turns = [("What colour", "\x1b[D\r"), ("Which way does the ant turn", "x")]
    shown = on_a_terminal(["play", "ant"], turns, NO_COLOR=no_colour)
    assert b"@^" in shown and b"x exit" in shown
    assert (b"48;" in shown) != bool(no_colour)


def test_a_bare_play_lists_the_lessons_and_help_gives_one_hint_at_a_time():
    first, second, *_ = LIBRARY.find("garden-21").notes.hints
    number = [lesson.id for lesson in LIBRARY.all()].index("garden-21") + 1
    turns = [(LIBRARY.find("garden-23").title, "999\n"), ("Type a number", f"{number}\n")]
    turns += [("? help", "?"), ("Press ? for a hint", "?"), (first[:20], "x")]
    shown = on_a_terminal(["play"], turns).decode()
    assert second[:20] not in shown
    assert tracetable("play").returncode == 2


def on_the_screen(trio):
    console = Console(width=80, record=True, file=io.StringIO())
    console.print(screen(trio.table, DARK, None, ENGLISH))
    return console.export_text()


def test_up_and_down_move_through_the_whole_menu():
    trio, up, down = Trio(), "\x1b[A", "\x1b[B"
    for key, item in [
        ("m", "start again"),
        (up, "leave the menu"),
        (up, "another like this"),
        (down, "leave the menu"),
        (down, "start again"),
        (down, "start unit"),
        (down, "lesson: Ant walk"),
        (down, "more lessons"),
        (down, "restore"),
        (down, "mode"),
        (down, "seats"),
        (down, "lay the board"),
    ]:
        for press in presses_for(key, trio.table):
            push(trio.table, press)
        assert f"> {item}" in on_the_screen(trio)


def test_cars_are_numbered_and_long_choices_have_a_line_each():
    trio = Trio("garden-23")
    lines = [line.strip() for line in on_the_screen(trio).splitlines()]
    labels = [ENGLISH.say(prompts.label(trio.game, choice)) for choice in trio.sees["choices"]]
    assert all(label in lines for label in labels) or any(" | ".join(labels) in it for it in lines)
    cars = trio.play_until(question="gate").sees["state"]["cars"]
    shown = on_the_screen(trio)
    for number, car in enumerate(cars, 1):
        assert f"@{number} {car['colour']} {car['shape']}" in shown
        row = next(line for line in shown.splitlines() if line[2:3] == car["cell"][1])
        assert str(number) in row[3 + 4 * "ABCDEFG".index(car["cell"][0]) :][:4]


@pytest.mark.parametrize("way", ["button", "key"])
def test_back_in_a_review_goes_to_the_wrong_step_and_not_forwards(way):
    trio = Trio(mode="trace")
    trio.say("white", "right")
    trio.play_until(phase="review")
    trio.press("back") if way == "button" else push(trio.table, *presses_for("b", trio.table))
    assert [trio.sees[key] for key in ("phase", "step", "question")] == ["playing", 1, "turn"]


def test_every_lesson_opens_within_80_by_24():
    for lesson in LIBRARY.all():
        trio = Trio(lesson.id)
        assert len(on_the_screen(trio).splitlines()) <= 24
        trio.press("teacher")
        assert len(on_the_screen(trio).splitlines()) <= 24
