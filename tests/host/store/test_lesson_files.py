"""Saving and removing lessons on a disk that fails."""

import asyncio
import errno
import os
from contextlib import closing
from itertools import count
from pathlib import Path

import aiohttp
import pytest
from click.testing import CliRunner

from tracetable.classroom.room import Room
from tracetable.cli import main
from tracetable.store.journal.journal import Journal
from tracetable.store.library import Library
from tracetable.store.settings import load_settings
from tracetable.views.web.server import serving

OLD, NEW = (f'activity = "ant"\ntitle = "{title}"\n' for title in ("Old", "New"))


def full(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def library(data):
    library = Library(data)
    library.keep(data / "lessons" / "mine.toml", OLD)
    return library


def post(library, path, body):
    async def as_the_teacher(room):
        async with serving(room, None, 0, share=False) as site:
            here, jar = f"http://127.0.0.1:{site.port}", aiohttp.CookieJar(unsafe=True)
            async with aiohttp.ClientSession(
                here, headers={"Origin": here}, cookie_jar=jar
            ) as client:
                await client.post("/sign-in", data={"pin": room.settings.pin})
                return await (await client.post(path, data=body)).text()

    elsewhere = library.data.with_name("elsewhere")
    with closing(Journal(elsewhere)) as journal:
        return asyncio.run(as_the_teacher(Room(library, journal, load_settings(elsewhere))))


@pytest.mark.parametrize("writes", [0, 1], ids=["at the old one's copy", "at the new one"])
def test_a_disk_that_fills_leaves_the_old_lesson_listed(writes, library, data, monkeypatch):
    done = count()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", lambda _: next(done) < writes or full())
        with pytest.raises(OSError, match="No space"):
            library.keep(data / "lessons" / "mine.toml", NEW)
    assert Library(data).get("mine").title == "Old"
    assert names_in(data / "lessons") == ["mine.toml"]


def test_the_maker_says_that_the_disk_is_full_and_changes_nothing(library, data, monkeypatch):
    monkeypatch.setattr(os, "fsync", full)
    said = post(library, "/teacher/make/save?over=mine", NEW.encode())
    assert "could not be saved (no space left on device)" in said
    assert Library(data).get("mine").title == "Old"


def test_a_lesson_that_cannot_be_removed_says_so(library, monkeypatch):
    monkeypatch.setattr(Path, "rename", full)
    assert "so it is still listed" in post(library, "/teacher/remove", {"lesson": "mine"})


def test_saving_keeps_the_old_text_and_clears_what_a_power_cut_left(library, data):
    (data / "lessons" / ".other.toml.new").write_text("activ")
    for _ in range(2):
        library.keep(data / "lessons" / "mine.toml", NEW)
    assert library.get("mine").title == "New"
    assert names_in(data / "lessons") == ["mine.toml", "mine.toml.old-1"]
    assert (data / "lessons" / "mine.toml.old-1").read_text() == OLD


@pytest.mark.parametrize("had_it", [False, True])
def test_a_hubs_lesson_plays_from_memory_until_there_is_room(had_it, library, data, monkeypatch):
    if had_it:
        library.keep_from_hub("sent", OLD)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            library.keep_from_hub("sent", NEW)
    library.reload()
    assert library.get("sent").title == "New" and library.get("sent") in library.all()
    assert "could not be saved" in "".join(library.faults.values())
    assert names_in(data / "from-hub") == ["sent.toml"] * had_it
    library.keep_from_hub("sent", NEW)
    assert library.faults == {} and Library(data).get("sent").title == "New"


def test_new_leaves_no_empty_file_in_its_own_way(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", full)
    assert CliRunner().invoke(main, ["new", "ant", str(tmp_path / "mine.toml")]).exit_code == 1
    assert names_in(tmp_path) == []
