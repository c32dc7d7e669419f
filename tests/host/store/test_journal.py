import asyncio
import csv
import io
import json
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import aiohttp
import pytest

from tests.rigs.server import Page, Server
from tests.rigs.trio import (
    COMMAND,
    PUPIL_LINES,
    ROOT,
    Trio,
    detached_copy,
    right_line,
    tracetable,
    views,
)
from tests.rigs.waiting import until
from tests.rigs.warm import WARM
from tracetable.store.journal import database
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.writer import Writer
from tracetable.store.settings import load_settings


def play(data, script="", lesson="ant", *more, **options):
    return tracetable("play", lesson, "--json", "--data", data, *more, script=script, **options)


def exported(data):
    done = tracetable("export", "--data", data)
    assert done.stdout.startswith("\ufeff"), done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout[1:])))


def resumed(data):
    trio = Trio()
    with closing(Journal(data)) as journal:
        journal.resume("1", trio.table)
    return trio


def test_a_game_comes_back_at_the_same_question_with_its_undo_and_its_restore(data):
    last = views(play(data, "1 say white\nreset\n1 say white\n1 say left\npass\n3 next\npause"))[-1]
    again = views(play(data, "pause\nback\nback\nrestore"))
    assert again[0] == last | {"press": None}
    assert [view["question"] for view in again[2:]] == ["turn", "colour", "turn"]


def test_each_lesson_text_and_mode_has_its_own_game(data, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text('activity = "ant"')
    play(data, "1 say white", mine)
    assert views(play(data, "", mine, "--mode", "trace"))[0]["question"] == "colour"
    assert views(play(data, "", mine))[0]["question"] == "turn"
    mine.write_text('activity = "ant"\nsteps = 2')
    assert views(play(data, "", mine))[0]["question"] == "colour"


def test_a_folder_in_use_is_refused_but_can_be_exported(data):
    play(data, "1 say white")
    with closing(Journal(data)):
        done = play(data)
        assert (done.returncode, len(exported(data))) == (2, 1)
    assert "in use" in done.stderr


def test_the_export_has_wrong_and_undone_answers_and_no_formulas(data, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text('activity = "ant"\ntitle = "=1+1, é"', encoding="utf-8")
    play(data, "1 say black\n1 say white\nback\n2 step\nreset\n1 say white", mine)
    rows = exported(data)
    assert [(row["answer"], row["right"], row["correct"]) for row in rows] == [
        ("black", "white", "no"),
        *[("white", "white", "yes")] * 2,
    ]
    assert rows[0]["game"] == rows[1]["game"] != rows[2]["game"]
    wanted = {"table": "1", "lesson": "mine", "title": "'=1+1, é", "mode": "predict", "step": "1"}
    assert (
        rows[0].items() >= (wanted | {"seat": "1", "role": "reader", "question": "colour"}).items()
    )


@pytest.mark.parametrize("folder", sorted(ROOT.glob("tests/released/*/*-journal")))
def test_a_journal_of_every_release_opens_whole(folder, data):
    shutil.copytree(folder, data)
    expected = json.loads((folder / "expected.json").read_text())
    assert [row["answer"] for row in exported(data)] == expected["answers"]
    trio = resumed(data)
    for seen in expected["tables"]:
        assert trio.sees.items() >= seen.items()
        trio.press("restore")
    assert tracetable("pin", "--data", data).stdout.strip() == expected["pin"]


def test_a_newer_journal_is_refused_untouched(data):
    play(data, "1 say white")
    with closing(sqlite3.connect(data / database.NAME)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (data / database.NAME).read_bytes()
    for done in (
        play(data),
        tracetable("export", "--data", data),
        tracetable("run", "--data", data),
    ):
        assert done.returncode == 2 and "newer" in done.stderr
    assert (data / database.NAME).read_bytes() == before


@pytest.mark.parametrize("intact", [0, 100, 4096])
def test_a_damaged_journal_is_set_aside(data, intact):
    play(data, "1 say white")
    whole = (data / database.NAME).read_bytes()
    (data / database.NAME).write_bytes(damaged := whole[:intact].ljust(len(whole), b"x"))
    assert "damaged" in play(data, "1 say white\n1 say left").stderr
    assert (data / "journal.damaged-1.sqlite3").read_bytes() == damaged
    assert resumed(data).sees["question"] == "heading"


def test_on_a_full_disk_play_goes_on_and_the_teacher_is_told(data):
    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    play(data, "1 say white")
    done = play(data, "1 say left", preexec_fn=no_room)
    assert [view["question"] for view in views(done)] == ["turn", "heading"]
    assert done.stderr.count("not being saved") == 1


def test_what_was_played_meanwhile_is_saved_once_the_disk_can_be_written(data):
    data.write_text("a file where the folder should be")
    trio = Trio()
    with closing(Journal(data)) as journal:
        journal.resume("1", trio.table)
        trio.say("white", "left")
        assert not journal.writer.saved().result() and journal.warnings
        data.unlink()
        until(lambda: not journal.warnings)
    assert resumed(data).sees == trio.sees


def test_a_press_does_not_wait_for_the_disk_but_its_acknowledgement_does(data, monkeypatch):
    disk, write, trio = threading.Event(), Writer._write, Trio()
    monkeypatch.setattr(Writer, "_write", lambda *a: disk.wait(30) and write(*a))
    with closing(Journal(data)) as journal:
        journal.resume("1", trio.table)
        trio.say("white")
        saved = journal.writer.saved()
        assert trio.sees["question"] == "turn" and not saved.done()
        disk.set()
        assert saved.result()


@pytest.mark.parametrize("seed", range(6))
def test_kill_9_loses_no_printed_press(data, seed):
    chance, trio, lines, seen = random.Random(seed), Trio("ant-edge"), [], []
    while trio.game.seat:
        lines.append(chance.choice([right_line(trio.game)] * 30 + PUPIL_LINES))
        trio.press(lines[-1])
        seen.append(trio.sees)
    command = [*COMMAND, "play", "ant-edge", "--json", "--data", data]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("\n".join([*lines, ""]).encode())
        process.stdin.flush()
        for _ in range(before := chance.randrange(2, 150)):
            process.stdout.readline()
        time.sleep(chance.random() / 500)
        process.kill()
        printed = before + process.stdout.read().count(b"\n") - 1
    assert resumed(data).sees in seen[printed - 1 : printed + 1]


def test_kill_9_loses_no_press_that_a_browser_had_acknowledged(data):
    chance = random.Random(1)

    async def tap_until_killed(server, trio):
        async with server.client() as client:
            page = await Page.open(client, server.link())
            asyncio.get_running_loop().call_later(chance.random() / 30, server.kill)
            with suppress(TypeError, aiohttp.ClientError):  # how a dropped connection shows
                for _ in range(40):
                    line = right_line(trio.game)
                    assert (await page.tap(line[2:]))["saved"]
                    trio.press(line)
            await asyncio.sleep(0.04)

    for _ in range(4):
        with Server(data, "--lesson", "ant-edge", "--tables", 1, command=WARM) as server:
            server.kill()
            trio = resumed(data)
            trio.table = detached_copy(trio.table)
            server.start()
            asyncio.run(tap_until_killed(server, trio))
        acknowledged = trio.sees
        trio.press(right_line(trio.game))
        assert resumed(data).sees in (acknowledged, trio.sees)


def three_tables(data):
    trios = [Trio(), Trio(), Trio()]
    with closing(Journal(data)) as journal:
        for number, trio in enumerate(trios, 1):
            journal.resume(str(number), trio.table)
        asked = [trio.sees["question"] for trio in trios]
        for trio in trios:
            trio.say("white")
        return asked, journal.warnings


@pytest.mark.parametrize(
    ("kind", "old", "new"), [("open", "activity", "actovity"), ("answer", "white", "purple\1")]
)
def test_one_damaged_game_costs_no_other_table_its_place(data, kind, old, new):
    three_tables(data)
    with closing(sqlite3.connect(data / database.NAME)) as db, db:
        change = "UPDATE records SET body = replace(body, ?, ?) WHERE desk = '2' AND kind = ?"
        db.execute(change, (old, new, kind))
    asked, (warning,) = three_tables(data)
    assert asked == ["turn", "colour", "turn"] and "Table 2" in warning
    assert len(exported(data)) == (4 if kind == "open" else 3)


def test_junk_in_the_lock_file_does_not_switch_the_lock_off(data):
    data.mkdir()
    (data / "in-use").write_text("junk " * 100)
    with closing(Journal(data)):
        assert play(data).returncode == 2


def test_settings_saved_from_many_threads_stay_whole(data):
    settings = load_settings(data)

    def add(number):
        settings.code_for(str(number))
        return settings.save()

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(add, range(60)))
    assert load_settings(data) == settings


def test_a_journal_that_was_read_only_is_written_once_it_is_not(data, monkeypatch):
    play(data)
    trio, open_to_write = Trio(), database.open_to_write

    def read_only(path):
        monkeypatch.setattr(database, "open_to_write", open_to_write)
        return sqlite3.connect(f"file:{path}?mode=ro", uri=True, check_same_thread=False)

    monkeypatch.setattr(database, "open_to_write", read_only)
    with closing(Journal(data)) as journal:
        journal.resume("1", trio.table)
        trio.say("white")
        assert "readonly" in until(lambda: journal.warnings)[0]
        until(lambda: not journal.warnings)
    assert resumed(data).sees["question"] == "turn"
