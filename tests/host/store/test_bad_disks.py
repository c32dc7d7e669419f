"""Whatever happens to the data folder, all that can be kept is, and the teacher is told."""

import asyncio
import csv
import io
import json
import os
import select
import shutil
import subprocess
from contextlib import closing

import psutil
import pytest

from tests.benchmarks.years import fill
from tests.rigs import disk
from tests.rigs.school import tap
from tests.rigs.server import Page, Server
from tests.rigs.trio import COMMAND, LIBRARY, Trio, tracetable
from tests.rigs.waiting import pause_briefly, until
from tracetable.classroom.room import open_room
from tracetable.store.journal import database
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.salvage import open_salvaged
from tracetable.store.settings import load_settings
from tracetable.views.progress.answers import AnswerRows, csv_lines

ONE_TABLE = "--tables", 1, "--profile", "virtual"


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))[1:]


def exported(data):
    with open_salvaged(data / database.NAME) as (db, lost):
        return rows_of("".join(csv_lines(AnswerRows(db, {})))), lost


def seated(journal):
    trio = Trio()
    journal.resume("1", trio.table)
    return trio


def play_classes(data, classes=4):
    with open_room(LIBRARY, data) as room:
        trio = Trio()
        trio.table = room.add_table("1", "virtual").table
        for _ in range(classes):
            trio.finish()
            room.classes.seat(room.classes.add().id)
        trio.say("white")


def told(server, *words):
    """In the console, and in the terminal."""

    async def watch():
        async with server.client(teacher=True) as client:
            console = await Page.open(client, f"{server.address}/teacher")
            await console.until(lambda parts: all(word in parts["notices"] for word in words))

    asyncio.run(watch())
    while not all(word in server.said for word in words):
        server.said += server.process.stdout.readline()


def run(data, **options):
    return Server(data, *ONE_TABLE, stderr=subprocess.STDOUT, **options)


def replace_it(path):
    path.unlink()
    path.write_text("somebody else's")


GONE = {
    "the folder is deleted": lambda path: shutil.rmtree(path.parent),
    "the folder is moved": lambda path: path.parent.rename(path.parent.with_name("moved")),
    "the journal is deleted": lambda path: path.unlink(),
    "its log is deleted": lambda path: path.with_name(f"{path.name}-wal").unlink(),
    "another file takes its place": replace_it,
}


@pytest.mark.parametrize("fault", GONE)
def test_a_journal_that_goes_in_play_is_put_back_before_a_press_is_acknowledged(data, fault):
    play_classes(data)
    before, _ = exported(data)
    with closing(Journal(data)) as journal:
        trio = seated(journal)
        trio.say("left")
        assert journal.writer.saved().result()
        GONE[fault](journal.path)
        trio.say("west")
        assert journal.writer.saved().result()
        after, _ = exported(data)
        (warning,) = journal.warnings
        assert "in use" in tracetable("play", "ant", "--data", data).stderr
    assert after[:-2] == before and [row[10] for row in after[-2:]] == ["left", "west"]
    assert "has been put back" in warning
    kept = [file.read_text() for file in data.glob("journal.damaged*3")]
    assert kept == ["somebody else's"] * (fault == "another file takes its place")


def test_a_deleted_journal_that_cannot_be_put_back_yet_is_not_called_saved(data):
    play_classes(data)
    before, _ = exported(data)
    with closing(Journal(data)) as journal:
        trio = seated(journal)
        assert journal.writer.saved().result()
        shutil.rmtree(data)
        data.write_text("a file where the folder should be")
        trio.say("left")
        assert not journal.writer.saved().result()
        data.unlink()
        assert journal.writer.saved().result()
    assert exported(data)[0][:-1] == before


def test_a_folder_deleted_in_play_comes_back_with_its_pin_and_codes(data):
    with run(data) as server:
        pin, link = server.pin, server.link()
        tap(server, "say white")
        shutil.rmtree(data)
        told(server, "put back")
        until((data / "settings.json").exists)
        tap(server, "say left")
        server.kill()
        server.start()
        assert (server.pin, server.link(), tap(server, "say west")) == (pin, link, ["accepted"])


@pytest.mark.parametrize("in_play", [True, False])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_journal_cut_short_is_noticed_and_what_is_left_is_kept(data, share, in_play):
    def cut():
        os.truncate(data / database.NAME, int((data / database.NAME).stat().st_size * share))

    play_classes(data, 12)
    before, _ = exported(data)
    in_play or cut()
    with closing(Journal(data)) as journal:
        trio = seated(journal)
        assert journal.writer.saved().result()
        in_play and cut()
        trio.press("pause")
        assert journal.writer.saved().result()
        assert "could not be read" in journal.warnings[0] or "None of" in journal.warnings[0]
    if share:
        assert exported(data)[0][:100] == before[:100]
    with closing(Journal(data)) as journal:
        assert (seated(journal).sees, journal.warnings) == (trio.sees, [])


def test_a_journal_that_is_missing_at_the_start_is_noticed(data):
    play_classes(data, 1)
    (data / database.NAME).unlink()
    assert "is missing" in tracetable("play", "ant", "--data", data).stderr
    assert not tracetable("play", "ant", "--data", data).stderr


def test_an_emptied_journal_is_not_exported_as_if_nobody_had_played(data):
    play_classes(data, 1)
    os.truncate(data / database.NAME, 0)
    assert "None of its games could be read" in tracetable("export").stderr


def test_whichever_block_is_zeroed_no_answer_is_lost_in_silence(data, tmp_path):
    play_classes(data)
    (whole, _), path = exported(data), data / database.NAME
    sound, lost_most = path.read_bytes(), 0
    for block in range(len(sound) // disk.BLOCK):
        path.write_bytes(sound)
        disk.zero(path, block)
        rows, lost = exported(data)
        answers = [row[:3] + row[6:] for row in whole]
        assert all(row[:3] + row[6:] in answers for row in rows)
        assert lost or rows == whole
        lost_most += len(rows) < len(whole) - 30
    assert lost_most == 2  # the block that names the tables, and the one that leads to the records


def test_a_hole_in_an_old_game_costs_the_csv_only_its_own_answers_and_is_named(data):
    play_classes(data)
    whole, _ = exported(data)
    disk.zero(data / database.NAME, disk.block_holding(data / database.NAME, b'"step":4'))

    async def download(server):
        async with server.client(teacher=True) as client:
            for page in ("steps/1?game=" + whole[0][2], "slips"):
                assert (await client.get(f"{server.address}/teacher/{page}")).status in (200, 503)
            return await (await client.get(f"{server.address}/teacher/answers.csv")).text()

    done = tracetable("export")
    rows = rows_of(done.stdout)
    assert [row for row in rows if row[0] != "1"] == [row for row in whole if row[0] != "1"]
    assert len(whole) - 30 < len(rows) < len(whole)
    assert done.returncode == 0 and "in class 1 could not be read" in done.stderr
    with run(data) as server:
        assert rows_of(asyncio.run(download(server))) == rows
        told(server, "in class 1 could not be read")
        assert tap(server, "say left") == ["accepted"]


def test_a_game_with_a_hole_is_not_resumed_at_the_wrong_place(data):
    with closing(Journal(data)) as journal:
        seated(journal).play_until(step=8)
    with closing(database.open_to_write(data / database.NAME)) as db, db:
        db.execute("DELETE FROM records WHERE json_extract(body, '$.step') = 2")
    with closing(Journal(data)) as journal:
        assert seated(journal).sees["step"] == 1 and "last game is damaged" in journal.warnings[0]


def test_the_csv_of_many_games_takes_no_more_memory_than_that_of_few(tmp_path):
    async def download(server):
        async with server.client(teacher=True) as client:
            reply = await client.get(f"{server.address}/teacher/answers.csv")
            ours, size, most = psutil.Process(server.process.pid), 0, 0
            async for rows in reply.content.iter_any():
                size += len(rows)
                most = max(most, sum(_resident(process) for process in [ours, *ours.children()]))
            return size, most

    def _resident(process):
        try:
            return process.memory_info().rss
        except psutil.NoSuchProcess:
            return 0

    found = []
    for games in (300, 3000):
        fill(tmp_path / str(games), games)
        with run(tmp_path / str(games)) as server:
            found.append(asyncio.run(download(server)))
    (few, little), (many, much) = found
    assert many > 9 * few and much - little < (many - few) / 2


@pytest.mark.parametrize("command", [["export"], ["lessons", "--json"]], ids=" ".join)
def test_a_command_that_is_paused_while_its_reader_is_slow_loses_nothing(
    data, monkeypatch, command
):
    fill(data, 100)
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with subprocess.Popen([*COMMAND, *command], stdout=subprocess.PIPE, pipesize=4096) as paused:
        select.select([paused.stdout], [], [])  # its first piece is more than the pipe holds
        pause_briefly(paused.pid)
        assert paused.stdout.read().decode() == tracetable(*command).stdout


def test_cut_off_settings_change_neither_the_pin_nor_the_codes(data):
    with run(data) as server:
        server.kill()
        pin, link = server.pin, server.link()
        disk.cut_in_half(data / "settings.json")
        damaged = (data / "settings.json").read_bytes()
        assert tracetable("pin").stdout.strip() == pin
        server.start()
        assert (server.pin, server.link()) == (pin, link)
        told(server, "settings.json was damaged", "as they were")
    assert (data / "settings.damaged-1.json").read_bytes() == damaged


@pytest.mark.parametrize("text", ['{"pin": "1234', "", "[1]", '{"pin": 123456}', "\0" * 300])
def test_damaged_settings_with_no_spare_say_that_the_pin_is_new(data, text):
    data.mkdir()
    (data / "settings.json").write_text(text)
    assert "PIN and codes are new" in load_settings(data).notice
    assert "no PIN" in tracetable("pin").stderr


def test_deleting_the_settings_gives_new_ways_in_and_keeps_the_tables(data):
    old = load_settings(data)
    old.code_for("1"), old.names.update({"1": "Window"}), old.members.update({"2": "secret"})
    assert old.save() and old.notice is None
    (data / "settings.json").unlink()
    new = load_settings(data)
    assert (new.codes, new.names, new.members) == ({}, old.names, old.members)
    assert not new.pin_is_kept and "PIN and codes are new" in new.notice


def test_a_setting_changed_on_a_full_disk_is_saved_once_there_is_room(data):
    async def share(server):
        async with server.client(teacher=True) as client:
            await (await Page.open(client, f"{server.address}/teacher")).send(do="unshare")

    data.mkdir()
    (data / "settings.json").write_text(json.dumps({"shared": True}))
    with run(data) as server:
        with disk.full_for(server.process):
            asyncio.run(share(server))
            tap(server, "say white")
            told(server, "settings are not saved", "Work is not being saved")
            assert server.settings["shared"]
        until(lambda: not server.settings["shared"])
        while "being saved again" not in server.said:
            server.said += server.process.stdout.readline()
