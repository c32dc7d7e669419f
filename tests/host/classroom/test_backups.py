"""A teacher moves to a new laptop, and gathers tables that have no network."""

import asyncio
import io
import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

import aiohttp
import pytest
from click.testing import CliRunner

from tests.host.classroom.test_classes import Classroom
from tests.rigs.disk import block_holding, no_room, zero
from tests.rigs.server import Server
from tests.rigs.trio import ROOT, tracetable
from tracetable.classroom import importing
from tracetable.classroom.orders import Verb
from tracetable.cli.commands import backup as commands
from tracetable.store.backup import taking
from tracetable.store.backup.archive import LABEL, unpack, write_backup
from tracetable.store.backup.plan import plan_for
from tracetable.store.journal import database, writer
from tracetable.store.journal.answers import every_game
from tracetable.store.settings import load_settings
from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import MOST_BYTES

RELEASED = ROOT / "tests" / "released" / "7a25d81" / "data"


class Computer(Classroom):
    def __init__(self, data, tables):
        self.tables = tables
        super().__init__(data)

    def start(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(writer, "machine_id", lambda: self.data.name.partition("-")[0])
            super().start(self.tables)

    def play(self, step, table=0):
        self.trios[table].play_until(step=step)
        return self

    def backup(self):
        self.answers()
        self.room.settings.save()
        file = Path(mkdtemp(dir=self.data.parent), "backup.zip")
        write_backup(self.data, file)
        return file

    def plan(self, file, with_deleted=False):
        self.answers()
        unpacked = Path(mkdtemp(dir=self.data.parent))
        label = unpack(file, unpacked)
        return unpacked, plan_for(self.data, unpacked, label, with_deleted=with_deleted)

    def take(self, *others, **options):
        """Gives what was said of the last."""
        for other in others:
            file = other if isinstance(other, Path) else other.backup()
            said = asyncio.run(importing.take_in(self.room, *self.plan(file, **options)))
        return " ".join(said)

    @property
    def classes(self):
        return [(its.number, its.name) for its in self.room.journal.register.listed]

    @property
    def counts(self):
        """As the CSV has them, by class and table."""
        self.answers()
        counts, register = {}, self.room.journal.register
        with self.room.journal.reading() as db:
            for its in (its for its in every_game(db) if its.answers):
                where = register.numbered(its.class_number).name, its.desk
                counts[where] = counts.get(where, 0) + len(its.answers)
        return counts

    @property
    def total(self):
        return sum(self.counts.values())

    @property
    def records(self):
        self.answers()
        return records_in(self.data)


def records_in(data):
    with database.reading(data / database.NAME) as db:
        return db.execute("SELECT desk, game, class, kind, at, body FROM records").fetchall()


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def command(name, *arguments):
    return CliRunner().invoke(name, [*map(str, arguments)], catch_exceptions=False).output


@pytest.fixture
def computer(tmp_path):
    """Those whose names are alike up to a hyphen have the same serial number."""
    made = []

    def computer(name, tables="1", clone_of=None):
        if clone_of:
            clone_of.stop()
            shutil.copytree(clone_of.data, tmp_path / name)
            clone_of.start()
        made.append(Computer(tmp_path / name, tables))
        return made[-1]

    yield computer
    for its in made:
        its.stop()


@pytest.fixture
def old(computer):
    old = computer("old", "123")
    for name, step in [("Elm", 2), ("Oak", 3), ("Ash", 5)]:
        old.change_to(name)
        old.play(step).play(step + 1, table=2)
    old.room.classes.delete(1)
    old.room.settings.names["3"] = "Window"
    (old.data / "lessons").mkdir()
    shutil.copy(RELEASED / "lessons" / "sums.toml", old.data / "lessons")
    return old


@pytest.mark.parametrize("is_running", [False, True])
def test_a_new_laptop_is_as_the_old_one_was(computer, old, tmp_path, is_running):
    if is_running:
        said = (new := computer("new", "123")).take(old)
    else:
        said = command(commands.import_backup, old.backup(), "--data", tmp_path / "new")
        assert records_in(tmp_path / "new") == old.records
        new = computer("new", "123")
    assert f"Added {old.answers()[2]} answers to Oak, from Table 1 and Window." in said
    assert (new.classes, new.sees, new.counts) == (old.classes, old.sees, old.counts)
    for its in (old, new):
        its.change_to("Oak")
    assert new.sees == old.sees
    assert (new.data / "lessons" / "sums.toml").exists()
    assert load_settings(new.data).names == {"3": "Window"}


def test_no_secret_travels(old):
    settings = old.room.settings
    settings.members["4"] = "a-password"
    with ZipFile(old.backup()) as zip:
        everything = b"".join(map(zip.read, zip.namelist())).decode(errors="replace")
    secrets = [f'"{settings.pin}"', settings.hub_key, "a-password", *settings.codes.values()]
    assert [its for its in secrets if its in everything] == []


def test_importing_twice_or_an_older_backup_or_our_own_adds_nothing(computer, old):
    new, older = computer("new", "123"), old.backup()
    new.take(old.play(7))
    old.room.journal.writer.renew_id()
    for taker, given in [(new, old), (new, older), (new, new), (old, old), (old, older)]:
        before = taker.records, taker.classes
        assert "is new here" in taker.take(given)
        assert (taker.records, taker.classes) == before
    assert "is new here" in old.take(new)


@pytest.mark.parametrize("names", [("a", "b", "c"), ("pi-a", "pi-b", "pi-c")])
@pytest.mark.parametrize("played_before_cloning", [1, 3])
def test_cloned_pis_each_stay_one_table(computer, names, played_before_cloning):
    first = computer(names[0]).play(played_before_cloning)
    shared, laptop = first.total, computer("laptop", "123")
    pis = [first, *(computer(name, clone_of=first) for name in names[1:])]
    for week in (1, 2, 3):
        for number, pi in enumerate(pis):
            pi.trios[0].press(*["pause"] * (2, 14, 50)[number])  # or all would be the very same
            pi.play(3 + week + number)
        if week == 2:
            pis[1].room.journal.writer.renew_id()
        laptop.take(*(pis if week == 1 else reversed(pis)))
        own = {("Class 1", str(n)): pi.total - shared * (n > 1) for n, pi in enumerate(pis, 1)}
        assert laptop.counts == own
        assert laptop.sees == [pi.sees[0] for pi in pis]


def test_a_clone_does_not_take_the_place_of_a_pi_that_has_not_played_since(computer):
    first, laptop = computer("first").play(2), computer("laptop")
    laptop.take(first)
    said = laptop.take(computer("clone", clone_of=first).play(4))
    assert "Table 1 in the backup is Table 2 here." in said


def test_classes_meet_by_id_then_by_name_and_unnamed_ones_by_number(computer):
    laptop, pis = computer("laptop"), [computer(name) for name in "ab"]
    for pi, names in zip(pis, [("Oak", "", "Ash"), ("ash", "", "OAK")], strict=True):
        for name in names:
            pi.change_to(name or pi.room.classes.add().name)
            pi.play(2)
    laptop.take(pis[0])
    laptop.room.classes.rename(2, "Elm")
    laptop.take(pis[1])
    pis[1].room.classes.rename(3, "Year 5")
    laptop.take(pis[1].play(3))
    assert laptop.classes == [(1, "Oak"), (2, "Elm"), (3, "Ash")]
    assert len(laptop.counts) == 6
    assert laptop.counts["Oak", "2"] == pis[1].counts["Year 5", "1"]


def test_a_name_that_has_passed_to_another_class_is_not_given_twice(computer, old):
    new = computer("new")
    new.take(old)
    old.room.classes.rename(2, "Last year's Oak")
    old.change_to("Oak")
    assert "New classes: Oak (2)." in new.take(old.play(2))


def test_a_deleted_class_comes_back_only_when_she_asks(computer, old):
    file, before = old.backup(), old.counts
    old.room.classes.delete(2)
    assert "Oak was deleted here, so it was left out." in old.take(file)
    assert old.classes == [(3, "Ash")]
    old.take(file, file, with_deleted=True)
    assert (old.classes, old.counts) == ([(3, "Ash"), (4, "Oak")], before)


def test_a_pi_keeps_its_table_after_all_its_answers_are_deleted(computer):
    laptop, pis = computer("laptop", ""), [computer(name).play(2) for name in "ab"]
    laptop.take(*pis)
    laptop.change_to("Next year")
    laptop.room.classes.delete(1)
    pis[1].change_to("Next year")
    laptop.take(pis[1].play(2))
    assert list(laptop.counts) == [("Next year", "2")]


def test_a_game_that_was_answered_here_stays_and_one_played_on_twice_loses_nothing(computer, old):
    new = computer("new", "123")
    new.take(old)
    shared = old.total
    new.trios[0].press("pause", "pause")
    new.play(8).give(Verb.RESET)
    new.play(2).play(2, table=2)
    sees = old.play(7).sees
    both = old.total + new.total - shared
    for _ in range(2):
        old.take(new)
        assert old.total == both
        assert old.sees[0] == sees[0]
        old.start()


def test_a_pi_that_is_joined_too_goes_to_its_own_table_and_is_not_sent_twice(computer):
    hub, pi = computer("hub").play(2), computer("pi").play(3)

    def send():
        pi.answers()
        with pi.room.journal.reading() as db, hub.room.journal.together() as batch:
            rows = db.execute("SELECT game, class, kind, at, body, journal, seq FROM records")
            batch.records += [taking.Record("7", *row[:5], row[5:]) for row in rows]

    send()
    hub.take(pi.play(5))
    assert hub.counts["Class 1", "7"] == pi.total
    before = hub.records
    send()
    assert hub.records == before


def test_a_released_folder_is_backed_up_untouched_and_imports_whole(computer, tmp_path):
    released, file = shutil.copytree(RELEASED, tmp_path / "released"), tmp_path / "backup.zip"
    before = files_in(released)
    command(commands.backup, file, "--data", released)
    assert before.items() <= files_in(released).items()
    new = computer("new", "")
    new.take(file)
    assert new.records == records_in(released)
    assert new.room.journal.register.playing == 2
    new.room.classes.rename(2, "Oak")
    new.room.classes.delete(1)
    assert "Class 1 was deleted here" in new.take(file)
    assert new.classes == [(2, "Oak")]
    assert len(list((new.data / "lessons").iterdir())) == 5


def test_two_lessons_with_one_name_are_both_kept(computer, old):
    new = computer("new")
    (lessons := new.data / "lessons").mkdir()
    (lessons / "sums.toml").write_text("mine")
    assert "the one from the backup is now sums-2" in new.take(old)
    new.take(old)
    texts = {path.name: text for path, text in files_in(lessons).items()}
    assert texts == {
        "sums.toml": b"mine",
        "sums-2.toml": (old.data / "lessons/sums.toml").read_bytes(),
    }


def test_a_damaged_journal_gives_what_it_can_and_an_older_backup_fills_its_holes(computer):
    pi = computer("pi")
    pi.trios[0].finish()
    whole, total = pi.backup(), pi.total
    pi.stop()
    zero(pi.data / database.NAME, block_holding(pi.data / database.NAME, b'"step":6,'))
    holed = pi.data / "holed.zip"
    assert "could not be read" in write_backup(pi.data, holed).lost
    new = computer("new", "")
    new.take(holed)
    assert 0 < new.total < total
    new.take(whole, holed)
    assert new.counts == {("Class 1", "1"): total}


def rezipped(file, changes):
    with ZipFile(file) as zip:
        members = {name: zip.read(name) for name in zip.namelist()} | changes
    with ZipFile(out := io.BytesIO(), "w") as zip:
        for name, contents in members.items():
            zip.writestr(name, contents)
    return out.getvalue()


def with_sql(file, statement):
    with (
        ZipFile(file) as zip,
        closing(sqlite3.connect(zip.extract(database.NAME, file.parent))) as db,
    ):
        db.executescript(statement)
    return rezipped(file, {database.NAME: (file.parent / database.NAME).read_bytes()})


def test_a_bad_file_is_refused_with_nothing_changed(old, tmp_path):
    file = old.backup()
    whole, middle = file.read_bytes(), file.stat().st_size // 2
    old.stop()
    before = files_in(old.data)
    for contents, why in [
        (b"", "not a TraceTable backup"),
        ((old.data / database.NAME).read_bytes(), "not a TraceTable backup"),
        (whole[:middle], "damaged"),
        (whole[:middle] + b"x" * 16 + whole[middle + 16 :], "damaged"),
        (rezipped(file, {LABEL: json.dumps({"format": 2})}), "newer"),
        (rezipped(file, {LABEL: "[]"}), "damaged"),
        (rezipped(file, {database.NAME: b""}), "damaged"),
        (rezipped(file, {"../outside.toml": ""}), "damaged"),
        (rezipped(file, {"settings.json": "{}"}), "damaged"),
        (rezipped(file, {"lessons/big.toml": " " * (MOST_BYTES + 1)}), "damaged"),
        (
            with_sql(
                file, "UPDATE records SET desk = 'x' WHERE id = 9 + (SELECT min(id) FROM records)"
            ),
            "damaged",
        ),
        (with_sql(file, "DROP TABLE facts"), "damaged"),
        (with_sql(file, "PRAGMA user_version = 99"), "newer"),
    ]:
        (bad := tmp_path / "bad.zip").write_bytes(contents)
        for folder in (old.data, tmp_path / "none"):
            with pytest.raises(Refused, match=why):
                command(commands.import_backup, bad, "--data", folder)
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


def test_a_disk_that_fills_during_an_import_leaves_nothing_of_it(computer, old, monkeypatch):
    new = computer("new").play(2)
    before = new.records, new.classes

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch, pytest.raises(sqlite3.Error):
        patch.setattr(taking, "enter", full)  # when all the records are in
        new.take(old)
    assert (new.records, new.classes) == before
    new.start()
    assert new.classes == before[1]
    assert not (new.data / "lessons").exists()


def test_a_plan_is_dropped_if_its_game_is_played_on_meanwhile(computer):
    pi, laptop = computer("pi").play(2), computer("laptop")
    laptop.take(pi)
    planned = laptop.plan(pi.play(4).backup())
    total = laptop.play(3).total
    with pytest.raises(taking.Outdated):
        asyncio.run(importing.take_in(laptop.room, *planned))
    assert (laptop.total, laptop.trios[0].table.held) == (total, False)


def test_presses_neither_wait_for_an_import_nor_are_lost(computer, old, monkeypatch):
    new, pressed = computer("new", "123"), threading.Event()
    monkeypatch.setattr(importing, "take", lambda *its: pressed.wait(20) and taking.take(*its))
    planned = new.plan(old.backup())

    async def meanwhile():
        entering = asyncio.create_task(importing.take_in(new.room, *planned))
        await asyncio.sleep(0)
        new.play(2, table=1)
        assert new.room.journal.writer.saved().done()
        pressed.set()
        await entering

    asyncio.run(meanwhile())
    new.start()
    assert new.sees[1]["step"] == 2
    assert new.total > old.total


def test_the_console_takes_a_big_file_and_gives_one(old, data):
    big = with_sql(old.backup(), f"INSERT INTO facts VALUES ('x', zeroblob({4 * MOST_BYTES}))")

    async def visit(server):
        async with server.client(teacher=True) as client:
            form = aiohttp.FormData()
            form.add_field("backup", io.BytesIO(b"a photo"), filename="photo.jpg")
            form.add_field("backup", io.BytesIO(big), filename="old.zip")
            said = await (await client.post(f"{server.address}/teacher/backup", data=form)).text()
            return said, await (await client.get(f"{server.address}/teacher/backup.zip")).read()

    with Server(data) as server:
        said, downloaded = asyncio.run(visit(server))
        with pytest.raises(Refused, match="console's Backup page"):
            command(commands.import_backup, old.backup(), "--data", data)
    assert "This is not a TraceTable backup" in said
    assert "New classes: Oak, Ash." in said
    (file := data / "downloaded.zip").write_bytes(downloaded)
    assert "is new here" in old.take(file)
