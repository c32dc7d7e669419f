"""A class's report and answers as a teacher takes them away: JSON, PDF, CSV and workbook."""

import asyncio
import csv
import io
import json
import os
import shutil
import sqlite3
from contextlib import closing

import openpyxl
import pdfplumber
import pytest
from aiohttp.multipart import content_disposition_filename, parse_content_disposition
from click.testing import CliRunner

from tests.rigs.predicting import by_rule, predict, rightly
from tests.rigs.progress import School
from tests.rigs.server import Page, Server
from tests.rigs.trio import ROOT, tracetable
from tracetable.classroom.progress.report import report_on
from tracetable.cli import main
from tracetable.store.journal import database
from tracetable.store.settings import load_settings
from tracetable.store.summaries import Summaries
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.pdf import typeset
from tracetable.views.progress import wording, workbook

AWKWARD = ["=1+1", "{=A1}", "<r>x & y</r>", "007", "https://a.example", '#panic("a") *b* é']


@pytest.fixture
def school(data):
    """Still running, with Ash at the tables."""
    school = School(data)
    school.change_to("Oak")
    school.begin("ant-short").say("black", "white", "left")
    school.begin("ant-short", "step", table=2).finish()
    school.change_to("Ash")
    school.begin("ant").say("white")
    school.answers()
    yield school
    school.stop()


def run(*arguments, status=0):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def pages_of(pdf):
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        assert all(c["bottom"] < page.height for page in document.pages for c in page.chars)
        return [" ".join(page.extract_text().split()) for page in document.pages]


def sheets_of(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def test_the_report_is_of_the_class_that_is_named_or_else_is_playing(school):
    first, second = json.loads(run("report", "--class", "oak", "--json"))["tables"]
    assert first["table"] == "1"
    assert first["concepts"]["remembering state"] == {"asked": 1, "right_first_time": 0}
    assert (second["concepts"], second["not_checked"]) == ({}, 20)
    said = "Ash: 1 table played 1 lesson in 1 visit. Right first time: 1 of 1 answers (100%*)."
    assert run("report").startswith(said)
    for command in ("report", "export"):
        refused = tracetable(command, "--class", "Elm")
        assert refused.returncode == 2 and "no class has this name" in refused.stderr


def test_the_csv_names_class_and_table_last_and_calls_nothing_in_step_mode_correct(school):
    school.room.settings.names |= {"1": "Window", "2": "Window"}
    school.room.settings.save()
    heading, *rows = csv.reader(io.StringIO(tracetable("export", "--class", "Oak").stdout))
    assert heading[-3:] == ["time", "class_name", "table_number"]
    assert {(row[1], row[5], row[12], *row[-2:]) for row in rows} == {
        ("Window", "predict", "no", "Oak", "1"),
        ("Window", "predict", "yes", "Oak", "1"),
        ("Window", "step", "", "Oak", "2"),
    }


def test_the_workbook_has_the_answers_and_the_report_and_text_stays_text(school, tmp_path):
    for name in AWKWARD:
        school.change_to(name)
        school.begin("ant").say("white")
    school.answers()
    run("export", "--xlsx", path := tmp_path / "all.xlsx")
    book, sheets = openpyxl.load_workbook(path), sheets_of(path)
    assert [row[-2:] for row in sheets["Answers"][-6:]] == [(name, 1) for name in AWKWARD]
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None), ("n", None)}
    assert ("Oak", "1", 1, "remembering state", 1, 0, 0) in sheets["Tables"]
    assert ("Oak", "2", 2, "ant-short", "Short ant walk", "done, not checked") in sheets["Lessons"]


@pytest.mark.parametrize(("most", "sizes"), [(10, [10, 10, 3]), (23, [23])])
def test_answers_that_one_sheet_cannot_hold_go_on_to_the_next(
    school, tmp_path, monkeypatch, most, sizes
):
    monkeypatch.setattr(workbook, "MOST_ROWS", most)
    run("export", "--class", "Oak", "--xlsx", path := tmp_path / "oak.xlsx")
    assert [len(rows) - 1 for name, rows in sheets_of(path).items() if "Answers" in name] == sizes


def test_a_file_that_cannot_be_written_is_named_with_the_cause(school, tmp_path):
    (tmp_path / "file").touch()
    said = run("export", "--xlsx", tmp_path / "file" / "oak.xlsx", status=1)
    assert "oak.xlsx: this cannot be written" in said


def test_the_pdf_is_two_pages_whatever_the_class_holds(school, tmp_path):
    school.change_to(AWKWARD[-1])
    school.answers()
    run("report", "--out", path := tmp_path / "empty.pdf")
    first, _ = pages_of(path.read_bytes())
    assert AWKWARD[-1] in first and "no answers yet" in first

    huge, lessons = school.report(), {f"l{n}": f"{n} {'long ' * 50}" for n in range(300)}
    table = huge["tables"][0] | {"name": "W" * 60, "guessed_games": 99, "not_checked": 99}
    huge |= {"tables": [table] * 100, "lessons": lessons, "lost": "Much of it. " * 100}
    huge["visits"] = [huge["visits"][0] | {"visit": n} for n in range(1, 401)]
    first, second = pages_of(typeset("progress", wording.shown(huge), "letter", Audience()))
    assert "do not measure learning" in first and "latest 12 of 400" in first
    assert "20 of 100 tables" in second and "power cut" in second


def test_accents_reach_every_download_whole_whatever_the_locale(data, tmp_path):
    name, table = "Łódź 5", "Żółwie"

    async def teach(server):
        async with server.client(teacher=True) as client:

            async def get(path):
                reply = await client.get(f"{server.address}/teacher/{path}")
                assert reply.status == 200, path
                _, about = parse_content_disposition(reply.headers.get("Content-Disposition"))
                return content_disposition_filename(about), await reply.read()

            console = await Page.open(client, f"{server.address}/teacher")
            await console.send(do="new_class", name=name)
            renaming = {"do": "rename", "name-1": table}
            await client.post(f"{server.address}/teacher/tables", data=renaming)
            await (await Page.open(client, server.link())).tap("say white")
            files = ["progress", "progress.pdf", "answers.csv", "answers.xlsx", "backup.zip"]
            return [await get(f"{file}?class=2") for file in files]

    not_utf8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with Server(data, env=os.environ | not_utf8 | {"PYTHONIOENCODING": "latin-1"}) as server:
        names, (page, pdf, sheet, book, backup) = zip(*asyncio.run(teach(server)), strict=True)
    assert names[1:4] == (f"{name} progress.pdf", f"{name} answers.csv", f"{name} answers.xlsx")
    for report in (page.decode().partition("<main")[2], " ".join(pages_of(pdf))):
        assert name in report and table in report
    for _, row in (
        csv.reader(io.StringIO(sheet.decode("utf-8-sig"))),
        sheets_of(io.BytesIO(book))["Answers"],
    ):
        assert (row[1], row[-2]) == (table, name)
    (tmp_path / "backup.zip").write_bytes(backup)
    run("import", tmp_path / "backup.zip", "--data", elsewhere := tmp_path / "elsewhere")
    assert run("report", "--class", name, "--data", elsewhere).startswith(f"{name}: 1 table")


def test_a_released_journal_is_reported_on_unchanged_and_a_damaged_one_in_part(data, tmp_path):
    shutil.copytree(ROOT / "tests/released/7a25d81/data", data)
    before = (path := data / database.NAME).read_bytes()
    assert run("report").startswith("Class 2: 6 tables played 6 lessons in 1 visit.")
    run("export", "--xlsx", tmp_path / "all.xlsx")
    assert path.read_bytes() == before
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    path.write_bytes(path.read_bytes()[:-4096])
    assert "The journal is damaged" in run("report", "--class", "1")


def test_the_work_of_a_report_does_not_grow_with_other_classes(school, data):
    def work():
        steps = []
        with database.reading(data / database.NAME) as db:
            db.set_progress_handler(lambda: steps.append(1), 1)
            class_ = school.register.classes[0]
            report_on(Summaries(db, class_.id), class_, load_settings(data))
        return len(steps)

    alone = work()
    school.alter(
        *(
            f"""INSERT INTO records SELECT NULL, id || ' {n}', {n}, desk, game || {n}, kind,
                follows, at, body, folder, visit, tick, NULL, NULL
                FROM records WHERE class = '{school.register.classes[0].id}'"""
            for n in range(3, 100)
        )
    )
    assert work() < 1.05 * alone


def test_each_seats_predictions_are_in_the_json_the_summary_the_pdf_and_the_workbook(
    school, tmp_path
):
    trio = school.begin("ant-shadows", "think")
    rounds = predict(trio, rightly, rightly, by_rule("left-is-west"))
    school.saved()
    seats = json.loads(run("report", "--json"))["tables"][0]["seats"]
    missed = rounds - seats["3"]["right"]
    assert [seat["predicted"] for seat in seats.values()] == [rounds] * 3 and missed > 1
    to_help = f"Possibly takes left to mean west: Table 1, seat 3 ({missed} of {missed})"
    assert to_help in run("report")

    run("report", "--out", tmp_path / "ash.pdf")
    first, second = pages_of((tmp_path / "ash.pdf").read_bytes())
    assert to_help in first
    assert f"Seat 3 possibly takes left to mean west ({missed} of {missed})." in second
    counts = [count for seat in seats.values() for count in seat["concepts"].values()]
    assert all("{right}/{predicted}".format(**count) in second for count in counts)

    run("export", "--class", "Ash", "--xlsx", tmp_path / "ash.xlsx")
    sheets = sheets_of(tmp_path / "ash.xlsx")
    assert sum(row[5] for row in sheets["Seats"][1:]) == 3 * rounds
    assert sum(row[6] for row in sheets["Seats"][1:]) == 3 * rounds - missed
    (rule,) = sheets["Wrong rules"][1:]
    assert rule[2:8] == (1, 3, "takes left to mean west", missed, missed, "yes")
