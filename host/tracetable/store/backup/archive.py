"""The backup file: a zip of a label, the journal and the teacher's lessons.

It travels on USB sticks, so it has no PIN, code or password.
"""

import errno
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from tracetable.machine.files import cause_of, scratch
from tracetable.store.backup.snapshot import copy_the_journal, is_sound
from tracetable.store.journal import database
from tracetable.store.journal.register import Class, read_register
from tracetable.store.lesson_files import ENDINGS, lesson_files
from tracetable.store.settings import load_settings
from tracetable_engine.game import Mode
from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import MOST_BYTES

FORMAT = 1
LABEL, LESSONS = "tracetable-backup.json", "lessons"
MOST_FILES, LONGEST_LABEL = 10_000, 1_000_000
FOREIGN = "this is not a TraceTable backup. Choose a file that Backup made."
DAMAGED = "this backup is damaged or cut short. Copy it again, or make a new one."
NEWER = "a newer TraceTable made this backup. Update this one, and import it again."
# What reading a damaged zip or its label can raise. RuntimeError is for a flag that is not ours.
UNSOUND = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class _Format(msgspec.Struct):
    format: int


class Label(_Format):
    """All that is not in the journal, or that a journal of version 1 leaves to the settings."""

    classes: list[Class]
    playing: int
    names: dict[str, str]  # of tables, by number
    picos: dict[str, str]


class Made(NamedTuple):
    classes: int
    lessons: int
    lost: str  # what could not be read of a damaged journal
    left_out: list[str]  # lessons' files that could not be read


def write_backup(folder: Path, file: Path) -> Made:
    """Whatever is at that path stays there until the new backup is whole."""
    journal, settings = folder / database.NAME, load_settings(folder)
    lessons = [*lesson_files(folder / LESSONS), *lesson_files(folder)]
    if not (lessons or journal.exists()):
        raise Refused(str(folder), "no journal or lesson is here. Name its folder with --data.")
    if file.exists() and not (file.is_file() and (_is_a_backup(file) or not file.stat().st_size)):
        raise Refused(str(file), "this is there already, and is no backup. Choose another name.")
    left_out = [its for its in lessons if not _can_be_kept(its)]
    with scratch(file.parent, f".{file.name}.making-") as passing:
        copy, draft = passing / database.NAME, passing / "draft"
        lost = copy_the_journal(journal, copy)
        with database.reading(copy) as db:
            register = read_register(db, settings.released_class)
        label = Label(FORMAT, [*register.classes], register.playing, settings.names, settings.picos)
        with draft.open("wb") as out:
            with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zip:
                zip.writestr(LABEL, msgspec.json.encode(label))
                zip.write(copy, database.NAME)
                for path in (its for its in lessons if its not in left_out):
                    zip.write(path, path.relative_to(folder))
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    kept = len(lessons) - len(left_out)
    return Made(len(register.listed), kept, lost, [its.name for its in left_out])


def unpack(file: Path, into: Path) -> Label:
    """Refuses all but a whole backup. Its journal is brought up to this release's version."""
    try:
        if not _is_a_backup(file):
            raise Refused(file.name, FOREIGN)
    except OSError as error:
        mend = "Check its name, and that the stick is in."
        raise Refused(str(file), f"this cannot be read: {cause_of(error)}. {mend}") from None
    try:
        with ZipFile(file) as zip:
            label = _label_in(zip, file)
            _check_the_members(zip, into)
            zip.extractall(into)
        with closing(sqlite3.connect(into / database.NAME)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > len(database.MIGRATIONS):
                raise Refused(file.name, NEWER)
            if not is_sound(db):
                raise Refused(file.name, DAMAGED)
    except (*UNSOUND, sqlite3.Error, OSError) as error:
        if not _is_the_files_fault(error):
            raise
        raise Refused(file.name, DAMAGED) from None
    database.open_to_write(into / database.NAME).close()
    return label


def _is_a_backup(file: Path) -> bool:
    """By the name of its first member, which even one that is cut short has."""
    with file.open("rb") as start:
        return start.read(30).startswith(b"PK") and start.read(len(LABEL)) == LABEL.encode()


def _can_be_kept(lesson: Path) -> bool:
    is_readable = lesson.is_file() and os.access(lesson, os.R_OK)
    return is_readable and lesson.stat().st_size <= MOST_BYTES and _is_a_lesson(lesson.name)


def _is_a_lesson(member: str) -> bool:
    name = member.removeprefix(f"{LESSONS}/")
    is_plain = name.isprintable() and not name.startswith(".") and not {*name} & {*"/\\"}
    return is_plain and name.lower().endswith(ENDINGS) and name != "profile.toml"


def _label_in(zip: ZipFile, file: Path) -> Label:
    with zip.open(LABEL) as member:
        text = member.read(LONGEST_LABEL)
    if msgspec.json.decode(text, type=_Format).format > FORMAT:
        raise Refused(file.name, NEWER)
    label = msgspec.json.decode(text, type=Label)
    if not all(0 < its.number < 1e11 and its.mode in ("", *Mode) for its in label.classes):
        raise ValueError("one of its classes makes no sense")
    return label


def _check_the_members(zip: ZipFile, into: Path) -> None:
    """No member can give more than the size that it states."""
    members = zip.infolist()
    lessons = [its for its in members if its.filename not in (LABEL, database.NAME)]
    if len(members) > MOST_FILES or any(its.comment for its in members):  # which can hide others
        raise ValueError("its list of members is not one of ours")
    if not all(_is_a_lesson(its.filename) and its.file_size <= MOST_BYTES for its in lessons):
        raise ValueError("it holds something that is no lesson")
    if sum(its.file_size for its in members) > shutil.disk_usage(into).free:
        raise OSError(errno.ENOSPC, "There is no room to unpack it")


def _is_the_files_fault(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return database.is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR
    if isinstance(error, OSError):
        return error.errno in (errno.EINVAL, None)  # a place before its start, or a wrong packing
    return not isinstance(error, Refused)
