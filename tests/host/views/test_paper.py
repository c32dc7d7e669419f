import asyncio
import io
import json
import re
from dataclasses import replace
from functools import cache

import pdfplumber
import pytest
from click.testing import CliRunner

from tests.rigs.printing import make_pdfs
from tests.rigs.reading_pdfs import pages_of, text_of
from tests.rigs.sample import SAMPLE
from tests.rigs.server import Server
from tests.rigs.trio import LIBRARY, lesson_named, tracetable
from tests.rigs.warm import WARM
from tracetable.activities.flowchart.words import box_words
from tracetable.activities.folders import presentation_of
from tracetable.activities.practice import INSTRUCTIONS, SIGNALS
from tracetable.cli import main
from tracetable.language.language import ENGLISH
from tracetable.views.paper.audience import Audience
from tracetable_hardware.profile import Profile

MM = 72 / 25.4
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}


@cache
def printed(lesson, paper="a4", pitch=33.3):
    pdfs = make_pdfs(lesson_named(lesson), replace(Profile(), pitch_mm=pitch), paper, Audience())
    return {name[:-4]: pdf for name, pdf in pdfs.items()}


def laid_out(pdf):
    return pdfplumber.open(io.BytesIO(pdf)).pages


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("lesson", ["ant", "flowchart", "garden-22"])
def test_every_page_has_its_size_and_a_true_ruler(lesson, paper):
    pdfs = printed(lesson, paper)
    assert len(pages_of(pdfs["pupils"])) == 3
    assert all("Print at 100%" in page for pdf in pdfs.values() for page in pages_of(pdf))
    for page in (page for pdf in pdfs.values() for page in laid_out(pdf)):
        assert sorted((page.width / MM, page.height / MM)) == pytest.approx(SIZES[paper], abs=0.1)
        foot = [line["width"] / MM for line in page.lines if line["top"] > page.height - 22 * MM]
        if page.width > page.height:  # an overlay's, which runs up the side
            foot = [line["height"] / MM for line in page.lines if line["x0"] > page.width - 22 * MM]
        assert pytest.approx(100, abs=0.1) in foot


def key_lines(key, lesson):
    if "steps" in key:
        return [" ".join(map(str, step.values())) for step in key["steps"]]
    if "tasks" in key:
        return [
            f"{n} {ENGLISH.say((INSTRUCTIONS | SIGNALS)[it])}"
            for n, it in enumerate(key["tasks"], 1)
        ]
    if "cars" in key:
        return [" ".join(car["path"]) for car in key["cars"]]
    if "lines" in key["runs"][0]:  # a program's key in JSON has no rows
        rows = (" ".join(" ".join(row).split()) for row in presentation_of(lesson).key(lesson).rows)
        rows = [*rows][: key.get("slip", {}).get("step")]  # later ones may be right again
        return [row for row in rows if " = [" not in row]  # nobody is asked to make the list
    named = {name: ENGLISH.say(box_words(lesson.solved(), name)) for name in lesson.solved().boxes}
    rows = [
        (run["start"], named[row["box"]], row["branch"], row["value"])
        for run in key["runs"]
        for row in run["rows"]
    ]
    return [" ".join(str(value) for value in row if value is not None) for row in rows]


@pytest.mark.parametrize("lesson", [lesson.id for lesson in SAMPLE])
def test_the_teacher_has_the_key_and_the_pupils_have_none_of_it(lesson):
    teacher, pupils = (text_of(printed(lesson)[name]) for name in ("teacher", "pupils"))
    key = json.loads(CliRunner().invoke(main, ["trace", lesson, "--json"]).stdout)
    lines = key_lines(key, LIBRARY.find(lesson))
    assert lines and all(line in teacher for line in lines)
    # Another team's run is right until its slip.
    given = [line for line in lines if line in pupils]
    assert given == (lines[: len(given)] if LIBRARY.find(lesson).kind == "find" else []) != lines
    assert not re.search(r"\d ?→ ?\d", pupils) and "solution" not in pupils
    assert "30 pupils in ten trios" in teacher and "start again" in teacher


def test_a_flowcharts_key_is_also_given_in_short():
    assert "1→3→5→4" in text_of(printed("flowchart")["teacher"])


def test_the_ants_sheet_has_row_1_at_the_bottom_and_eight_lines():
    board, trace, _ = laid_out(printed("ant")["pupils"])
    rows = [w["text"] for w in board.extract_words() if w["x1"] < 23 * MM and w["text"].isdigit()]
    assert rows == list("7654321")
    headings, *lines = trace.extract_table()
    assert headings[1:] == ["square", "colour", "turn", "faces", "becomes", "goes to"]
    assert [line[1:] for line in lines] == [[""] * 6] * 8


def test_a_title_is_printed_as_typed():
    title = '#let *Zoë* $x$ <b> @ref "ß" \\ -- // _é_'
    for pdf in printed(f"activity = 'ant'\ntitle = '{title}'").values():
        assert title in text_of(pdf)


@pytest.mark.parametrize(
    ("paper", "pitch", "tiles"),
    [("a4", 16.7, 0), ("a4", 33.3, 0), ("letter", 33.3, 0), ("a4", 60, 6)],
)
def test_an_overlay_is_at_the_pitch_and_tiled_only_when_it_must_be(paper, pitch, tiles):
    pdf = printed("garden-22", paper, pitch)["overlays"]
    text = text_of(pdf)
    assert f"overlay, piece {tiles} of {tiles}" in text if tiles else "overlay, piece" not in text
    page = laid_out(pdf)[0]
    names = {word["text"]: word for word in page.extract_words()}
    assert (names["C7"]["x0"] - names["B7"]["x0"]) / MM == pytest.approx(pitch, abs=0.05)
    assert (names["A5"]["top"] - names["A6"]["top"]) / MM == pytest.approx(pitch, abs=0.05)
    assert tiles or names["B7"]["top"] + 6 * pitch * MM < page.height
    assert "Through the" in text


def test_a_teachers_own_lesson_prints_from_the_command_and_the_console(data, tmp_path):
    tracetable("new", "puzzle", data / "lessons" / "mine.toml")
    assert tracetable("print", "mine", "--out", tmp_path / "out").returncode == 0
    assert {p.name for p in (tmp_path / "out").iterdir()} >= {"pupils.pdf", "teacher.pdf"}

    async def download(server):
        async with server.client(teacher=True) as client:
            link = f"{server.address}/teacher/print?lesson=mine&for=teacher&paper=letter"
            reply = await client.get(link)
            assert reply.content_disposition.filename == "A blue heart teacher.pdf"
            return await reply.read()

    with Server(data, command=WARM) as server:
        pdf = asyncio.run(download(server))
    assert "A blue heart" in text_of(pdf) and laid_out(pdf)[0].width == pytest.approx(612, abs=0.1)


def test_the_console_prints_every_overlay_and_a_teachers_own_among_them(data):
    tracetable("new", "puzzle", data / "lessons" / "mine.toml")

    async def download(server):
        async with server.client(teacher=True) as client:
            return await (await client.get(f"{server.address}/teacher/print?for=overlays")).read()

    with Server(data, command=WARM) as server:
        pages = laid_out(asyncio.run(download(server)))
    letters = "".join(it["text"] for page in pages for it in page.chars)
    assert "A blue heart" in letters and "Pit stop" in letters and "Ant walk" not in letters
