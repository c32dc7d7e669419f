"""A backup as a file: what it holds, what people do to it, and the page that takes it."""

import asyncio
import io
import json
import os
import re
import shutil
import sqlite3
import time
from contextlib import closing
from zipfile import ZipFile

import aiohttp
import pytest
from click.testing import CliRunner

from tests.rigs.disk import no_room
from tests.rigs.server import Server
from tests.rigs.trio import tracetable
from tests.rigs.warm import WARM
from tracetable.cli.commands.backup import import_backup
from tracetable.store.backup.archive import LABEL, write_backup
from tracetable.store.journal import database
from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import MOST_BYTES

OWN_FILES = {"lessons/zoë.toml": 'activity = "ant"\n', "languages/pt.po": 'msgid "a"\nmsgstr "b"\n'}


@pytest.fixture
def old(computer):
    old = computer("old").play(3)
    for name, text in OWN_FILES.items():
        (old.data / name).parent.mkdir()
        (old.data / name).write_text(text)
    return old


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def members_of(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    with ZipFile(out := io.BytesIO(), "w") as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return out.getvalue()


def with_sql(file, statement):
    with ZipFile(file) as archive:
        journal = archive.extract(database.NAME, file.parent)
    with closing(sqlite3.connect(journal)) as db:
        db.executescript(statement)
    return zipped(members_of(file) | {database.NAME: (file.parent / database.NAME).read_bytes()})


def test_no_secret_travels(old):
    settings = old.room.settings
    settings.members["4"] = "a-password"
    everything = b"".join(members_of(old.backup()).values()).decode(errors="replace")
    secrets = [f'"{settings.pin}"', settings.hub_key, "a-password", *settings.codes.values()]
    assert [secret for secret in secrets if secret in everything] == []


def unzipped(file):
    shutil.unpack_archive(file, folder := file.with_name("tracetable-2026-09-14"))
    (folder / ".DS_Store").write_bytes(b"\0")
    return folder


def zipped_again_on_a_mac(file):
    members = {f"backup/{name}": contents for name, contents in reversed(members_of(file).items())}
    junk = {f"__MACOSX/backup/._{LABEL}": "", "backup/lessons/._zoë.toml": "", "backup/": ""}
    file.write_bytes(zipped(junk | members))
    return file


def with_strangers(file):
    file.write_bytes(zipped(members_of(file) | {"../outside.toml": "", "settings.json": "{}"}))
    return file


@pytest.mark.parametrize(
    "change", [lambda file: file, unzipped, zipped_again_on_a_mac, with_strangers]
)
def test_a_backup_imports_whole_whatever_was_done_to_its_zip(computer, old, change, tmp_path):
    new = computer("new")
    new.take(change(old.backup()))
    assert new.counts == old.counts
    assert {name: (new.data / name).read_text() for name in OWN_FILES} == OWN_FILES
    assert [path.name for path in (new.data / "lessons").iterdir()] == ["zoë.toml"]
    assert not [*tmp_path.rglob("outside.toml")]


def test_a_translation_that_is_here_stays(computer, old):
    new = computer("new")
    (new.data / "languages").mkdir()
    (new.data / "languages/pt.po").write_text("ours")
    assert "pt.po differs from yours, which stays" in new.take(old)
    assert (new.data / "languages/pt.po").read_text() == "ours"


def test_a_pi_whose_clock_says_1970_makes_a_backup(computer, old, monkeypatch):
    for name in OWN_FILES:
        os.utime(old.data / name, (0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 60.0)
        file = old.backup()
    assert "Added 10 answers" in computer("new").take(file)


def test_ten_thousand_lessons_import(computer, old):
    for number in range(10_000):
        (old.data / f"lessons/walk{number}.toml").write_text('activity = "ant"\n')
    assert "and 9,989 more" in (new := computer("new")).take(old)
    assert len([*(new.data / "lessons").iterdir()]) == 10_001


def test_a_bad_file_is_refused_with_nothing_changed(old, tmp_path):
    file = old.backup()
    whole, middle, members = file.read_bytes(), file.stat().st_size // 2, members_of(file)
    old.stop()
    before = files_in(old.data)
    for contents, why in [
        (b"", "not a TraceTable backup"),
        ((old.data / database.NAME).read_bytes(), "not a TraceTable backup"),
        (zipped({"word/document.xml": ""}), "not a TraceTable backup"),
        (whole[:middle], "damaged"),
        (whole[:middle] + b"x" * 16 + whole[middle + 16 :], "damaged"),
        (zipped(members | {LABEL: json.dumps({"format": 99})}), "newer"),
        (zipped(members | {LABEL: "[]"}), "damaged"),
        (zipped({LABEL: members[LABEL]}), "damaged"),
        (zipped(members | {database.NAME: b""}), "damaged"),
        (zipped(members | {"lessons/big.toml": " " * (MOST_BYTES + 1)}), "damaged"),
        (with_sql(file, "UPDATE records SET desk = 'x' WHERE row = 9"), "damaged"),
        (with_sql(file, "DROP TABLE facts"), "damaged"),
        (with_sql(file, "PRAGMA user_version = 99"), "newer"),
    ]:
        (bad := tmp_path / "bad.zip").write_bytes(contents)
        for folder in (old.data, tmp_path / "none"):
            with pytest.raises(Refused, match=why):
                arguments = [str(file), str(bad), "--data", str(folder)]
                CliRunner().invoke(import_backup, arguments, catch_exceptions=False)
    assert files_in(old.data) == before
    assert not (tmp_path / "none").exists()


def test_a_backup_spoils_no_other_file(old):
    file = old.backup()
    before = files_in(file.parent)
    done = tracetable("backup", file, "--data", old.data, preexec_fn=no_room)
    assert (done.returncode, files_in(file.parent)) == (1, before)
    assert "could not be written" in done.stderr
    with pytest.raises(Refused, match="is no backup"):
        write_backup(old.data, old.data / database.NAME)


def test_the_console_shows_what_it_will_import_and_offers_to_merge(computer, old, data):
    big = with_sql(old.backup(), f"INSERT INTO facts VALUES ('x', zeroblob({4 * MOST_BYTES}))")
    folder = members_of(computer("pi").play(2).backup()) | {".DS_Store": b"\0"}

    async def visit(server):
        async def post(path, data):
            return await (await client.post(f"{server.address}/teacher/{path}", data=data)).text()

        async with server.client(teacher=True) as client:
            form = aiohttp.FormData(quote_fields=False)
            form.add_field("backup", io.BytesIO(big), filename="old.zip")
            for name, contents in folder.items():
                form.add_field("folder", io.BytesIO(contents), filename=f"pi/{name}")
            preview = await post("backup", form)
            assert "Will add 10 answers to Class 1" in preview and "merge_unnamed" in preview
            assert "ant" not in tracetable("export").stdout
            wanted = {"uploads": re.search(r'name="uploads" value="(\w+)', preview)[1]}
            offer = re.search(r'name="(merge-\w+)".*?value="(\w+)">merges into', preview, re.DOTALL)
            said = await post("backup/import", wanted | dict([offer.groups()]))
            assert "Added 5 answers to Class 1, from Table 2" in said
            assert "out of date" in await post("backup/import", wanted)
            assert (
                "Undo merge" in await (await client.get(f"{server.address}/teacher/classes")).text()
            )
            return await (await client.get(f"{server.address}/teacher/backup.zip")).read()

    with Server(data, command=WARM) as server:
        downloaded = asyncio.run(visit(server))
        assert "console's Backup page" in tracetable("import", old.backup()).stderr
        assert not [path for path in data.iterdir() if path.name.startswith(".")]
    (file := data / "downloaded.zip").write_bytes(downloaded)
    assert "Added 5 answers" in old.take(file)


def test_a_film_is_refused_before_the_rest_of_it_is_sent(data):
    async def film():
        yield b"\0\0\0\x18ftypmp42" * 100_000
        await asyncio.Event().wait()

    async def visit(server):
        async with server.client(teacher=True) as client, asyncio.timeout(30):
            form = aiohttp.FormData()
            form.add_field("backup", film(), filename="trip.mp4")
            return await (await client.post(f"{server.address}/teacher/backup", data=form)).text()

    with Server(data, command=WARM) as server:
        assert "trip.mp4: this is not a TraceTable backup" in asyncio.run(visit(server))
