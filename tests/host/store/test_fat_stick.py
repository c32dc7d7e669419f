"""The journal on a simulated FAT stick in a Mac, where a file's inode number is its first block's.

An empty file has no block, so every empty file has the same number until it is written to.
"""

import os
import stat
from contextlib import closing
from pathlib import Path

import pytest

from tracetable.store.journal import database
from tracetable.store.journal.file import JournalFile

NO_BLOCK = 999_999_999


def as_on_fat(real_stat):
    def fat_stat(*arguments, **options):
        found = real_stat(*arguments, **options)
        if found.st_size or not stat.S_ISREG(found.st_mode):
            return found
        fields, extras = found.__reduce__()[1]
        return os.stat_result((found.st_mode, NO_BLOCK, *fields[2:]), extras)

    return fat_stat


@pytest.fixture(params=["a FAT stick", "an ordinary disk"])
def file(request, data, monkeypatch):
    if request.param == "a FAT stick":
        monkeypatch.setattr(os, "stat", as_on_fat(os.stat))
        monkeypatch.setattr(os, "fstat", as_on_fat(os.fstat))
    with closing(JournalFile(data / database.NAME)) as file:
        file.open()
        assert log_of(file).stat().st_size == 0
        yield file


def log_of(file):
    return Path(f"{file.path}-wal")


def write(db, name):
    with db:
        db.execute("INSERT INTO facts VALUES (?, '')", [name])


def saved(file):
    with database.reading(file.path) as db:
        return {name for (name,) in db.execute("SELECT name FROM facts")}


def test_the_first_write_is_not_taken_for_a_deletion(file):
    write(db := file.open(), "first")
    assert file.open() is db and file.notices == []


def test_nor_is_emptying_the_log_and_writing_again(file):
    write(db := file.open(), "first")
    file.open().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    write(file.open(), "second")
    assert file.open() is db and file.notices == []
    assert saved(file) == {"first", "second"}


@pytest.mark.parametrize("in_its_place", [None, b"", b"somebody else's"])
def test_an_empty_log_that_really_goes_is_still_noticed(file, in_its_place):
    db = file.open()
    log_of(file).unlink()
    if in_its_place is not None:
        log_of(file).write_bytes(in_its_place)
    write(db, "first")
    file.open()
    (notice,) = file.notices
    assert "has been put back" in notice and saved(file) == {"first"}
