"""The code is what a teacher would write, and holds none of her own words."""

import json
import zipfile
from io import BytesIO
from textwrap import dedent

import pdfplumber
import pytest

from tests.rigs.programs import in_python, result_by_the_key
from tests.rigs.trio import LIBRARY, lesson_named, tracetable
from tracetable.activities.folders import has_code, program_of
from tracetable.language.language import ENGLISH
from tracetable.views.code.blocks import blocks
from tracetable.views.code.files import as_a_file
from tracetable.views.code.python import python_file, python_lines
from tracetable.views.code.replay import unmended
from tracetable.views.paper import contents
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.pdf import typeset
from tracetable_engine.writing import write_toml


def program(lesson):
    return program_of(lesson.as_traced(lesson.solved()))


def chart(*boxes, starts=(1, 5), **more):
    """Each box is a sum and what follows, or a test and its yes and no. They are a, b, c…"""
    keys = {2: ("do", "next"), 3: ("test", "yes", "no")}
    parts = [box.split(", ") for box in boxes]
    named = {"abcde"[n]: dict(zip(keys[len(it)], it, strict=True)) for n, it in enumerate(parts)}
    keys = {"activity": "flowchart", "starts": list(starts), "first": "a", "boxes": named}
    return lesson_named(write_toml(keys | more))


FORMS = {
    ("n < 4, b, c", "n + 2, a", "n - 1, stop"): """
        while n < 4:
            n = n + 2
        n = n - 1""",
    ("n = 1, stop, b", "n - 1, a"): """
        while n != 1:
            n = n - 1""",
    ("n > 3, b, c", "n - 3, d", "n * 2, d", "n + 1, stop"): """
        if n > 3:
            n = n - 3
        else:
            n = n * 2
        n = n + 1""",
    ("n < 2, b, c", "n + 1, stop", "n < 4, d, e", "n + 2, stop", "9 - n, stop"): """
        if n < 2:
            n = n + 1
        elif n < 4:
            n = n + 2
        else:
            n = 9 - n""",
    ("n + 3, b", "n < 9, a, stop"): """
        n = n + 3
        while n < 9:
            n = n + 3""",
    ("n < 12, b, stop", "n < 4, c, d", "n + 1, b", "n * 2, a", "n - 1, stop"): """
        while n < 12:
            while n < 4:
                n = n + 1
            n = n * 2""",
    ("n < 9, b, stop", "n = 3, c, d", "n * 2, a", "n + 1, a"): """
        while n < 9:
            if n == 3:
                n = n * 2
            else:
                n = n + 1""",
}


@pytest.mark.parametrize(("boxes", "code"), FORMS.items())
def test_a_flowchart_has_the_form_that_its_arrows_stand_for(boxes, code):
    head, loop, *body, last = python_file(program(chart(*boxes)), ENGLISH).splitlines()
    assert (head, loop, last) == ("starts = [1, 5]", "for n in starts:", "    print(n)")
    assert dedent("\n".join(body)) == dedent(code).strip()


def test_a_loop_with_two_ways_out_returns_and_needs_no_variable_for_the_place():
    lesson = chart(
        "n < 8, b, e", "n = 3, d, c", "n + 2, a", "n * 3, stop", "n - 1, stop", starts=[1, 2]
    )
    python = python_file(program(lesson), ENGLISH)
    assert "while n < 8:" in python and "return n" in python and "box" not in python
    assert in_python(python) == ["9", "7"]


def test_the_blocks_are_in_scratchs_own_words():
    def read(piece):
        return " ".join(it if isinstance(it, str) else f"({read(it)})" for it in piece["parts"])

    [(hat, *_, each_start)] = blocks(program(lesson_named("flowchart")), ENGLISH)["scripts"]
    assert read(hat) == "when ⚑ clicked"
    assert [*map(read, each_start["mouths"][0][2:])] == [
        "repeat until (not ((n) < (4)))",
        "change (n) by (-1)",
        "add (n) to (result)",
    ]


def lit(lesson):
    lines = {it.name: it.text.strip() for it in python_lines(program(lesson), ENGLISH)}
    return [lines[moment.line] for moment in program(lesson).replay()]


def test_the_replay_lights_the_line_that_the_trio_has_just_been():
    test, each = "while n < 9:", "for n in starts:"
    twice = chart("n + 3, b", "n < 9, a, stop", starts=[3, 7])
    assert lit(twice) == [
        each,
        *["n = n + 3", test] * 2,
        "print(n)",
        each,
        "n = n + 3",
        test,
        "print(n)",
    ]
    assert len({moment.line for moment in program(twice).replay()}) == 5  # both copies of the sum
    assert lit(lesson_named("ant"))[1:7] == [
        "if square in black:",
        *["heading = LEFT_OF[heading]"] * 2,
        "black.append(square)",
        "square = ahead",
        "print(square)",
    ]
    assert lit(lesson_named("ant-edge"))[-1] == "break"
    assert lit(lesson_named("race-track"))[-6:-2] == [
        "car.drive_to_next_tile()",
        "if car.laps >= 5:",
        'car.heading = "south"',
        "car.drive_to_next_tile()",
    ]


def test_every_lessons_replay_has_a_line_for_each_moment_and_prints_the_result():
    for lesson in filter(has_code, LIBRARY.all()):
        printed = [moment.prints for moment in program(lesson).replay() if moment.prints]
        assert printed == result_by_the_key(lesson.traced, lesson.solved())
        assert all(lit(lesson))


def to_mend(*boxes):
    return unmended(chart(*boxes, task="mend", goal=[4, 5], changes={"b": ["n + 1"]}))


def test_the_replay_of_a_fault_stops_where_it_repeats_or_leaves_the_line_and_says_so():
    endless = to_mend("n < 4, b, stop", "n * 1, a")
    assert lit(endless)[1:] == ["while n < 4:", "n = n * 1", "while n < 4:"]
    assert "for ever" in ENGLISH.say([*program(endless).replay()][-1].remark)
    falling = to_mend("n < 4, b, stop", "n - 1, a")
    assert lit(falling)[1:] == ["while n < 4:", "n = n - 1"] * 2
    assert "off the number line" in ENGLISH.say([*program(falling).replay()][-1].remark)


def test_a_loop_with_no_way_out_is_forever_with_nothing_under_it():
    python = python_file(program(to_mend("n * 1, b", "n * 1, a")), ENGLISH)
    assert "while True:" in python and "print" not in python


@pytest.mark.parametrize(("name", "word"), [("flowchart", "subtract"), ("race-track", '"car"')])
def test_a_teachers_words_become_code_in_neither_file(name, word):
    plain = lesson_named(name)
    text = plain.text.replace(plain.title, r"Zebra\"\"\"\nprint(1)")
    text = text.replace(f"\n{word} =", '\n"zebra()" =').replace(f'"{word}"', '"zebra()"')
    own = lesson_named(text.replace(f"id = {word}", 'id = "zebra()"'))
    assert "zebra()" in repr(own.setup)
    assert as_a_file(own, "python", ENGLISH) == as_a_file(plain, "python", ENGLISH)
    with zipfile.ZipFile(BytesIO(as_a_file(own, "scratch", ENGLISH))) as project:
        assert b"ebra" not in project.read("project.json")


def test_the_teachers_sheet_has_both():
    data = contents.for_the_teacher(lesson_named("flowchart")) | {"title": "Sums"}
    last = (
        pdfplumber.open(BytesIO(typeset("teacher", data, "a4", Audience())))
        .pages[-1]
        .extract_text()
    )
    assert "while n < 4:" in last and "repeat until" in last


def test_the_command_writes_each_file_and_refuses_a_lesson_with_no_program(tmp_path):
    out = tmp_path / "new" / "program"
    done = tracetable("code", "flowchart", "--variant", 3, "--as", "python", "--out", out)
    varied = tracetable("trace", "flowchart", "--variant", 3, "--json")
    assert done.returncode == 0
    assert in_python(out.read_text()) == [
        str(it["output"]) for it in json.loads(varied.stdout)["runs"]
    ]
    assert tracetable("code", "garden-19", "--as", "scratch", "--out", out).returncode == 0
    refused = tracetable("code", "practice", "--as", "python", "--out", out)
    assert refused.returncode == 2 and "no program" in refused.stderr
    refused = tracetable("code", "ant", "--unmended", "--as", "python", "--out", out)
    assert refused.returncode == 2 and "Drop --unmended" in refused.stderr
    assert "project.json" in zipfile.ZipFile(out).namelist()
