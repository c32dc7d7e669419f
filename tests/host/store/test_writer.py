"""What the journal promises of its file, and of records that pass between journals."""

import os
from contextlib import closing

import pytest

from tests.rigs.trio import Trio
from tracetable.store.journal import database
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.records import Record, load_latest, records_after
from tracetable.store.journal.writer import Batch

FULL = 2  # SQLite's number for syncing the disk at every commit


@pytest.fixture
def journal(data):
    with closing(Journal(data)) as journal:
        yield journal


def seated(journal, desk="1"):
    trio = Trio()
    journal.resume(desk, trio.table)
    return trio


def read(journal, reader, *arguments):
    assert journal.writer.saved().result()
    with journal.reading() as db:
        return reader(db, *arguments)


def test_saved_means_synced_so_that_a_pulled_plug_loses_nothing(data, monkeypatch):
    """Killing a process cannot show this, as the system still writes out what it was given."""
    connections, open_to_write = [], database.open_to_write

    def watched(path):
        db = open_to_write(path)
        if path == data / database.NAME:
            connections.append(db)
        return db

    monkeypatch.setattr(database, "open_to_write", watched)
    with closing(Journal(data)) as journal:
        seated(journal).say("white")
        assert journal.writer.saved().result()
        (writing,) = connections
        assert writing.execute("PRAGMA synchronous").fetchone()[0] >= FULL


def test_a_long_export_does_not_stop_a_press_from_being_saved(journal):
    trio = seated(journal)
    assert journal.writer.saved().result()
    with journal.reading() as exporting:
        exporting.execute("BEGIN")
        exporting.execute("SELECT * FROM records").fetchone()
        trio.say("white")
        assert journal.writer.saved().result()


def test_a_copied_record_that_comes_twice_is_kept_once(journal):
    copy = Record("2", "game", 1, "pause", 0, "{}", origin=("theirs", 1))
    journal.writer.add(Batch([copy, copy]))
    assert read(journal, lambda db: db.execute("SELECT kind FROM records").fetchall()) == [
        ("pause",)
    ]


def test_a_journal_keeps_its_id_and_its_records_until_it_is_on_another_machine(data, monkeypatch):
    def played_on(machine):
        monkeypatch.setattr("tracetable.store.journal.writer.machine_id", lambda: machine)
        with closing(Journal(data)) as journal:
            seated(journal).press("pause")
            id, _, rows = read(journal, records_after, "1", 0)
        return id, rows

    (first, rows), (again, _), (moved, all_rows) = map(played_on, ["one", "one", "another"])
    assert first == again != moved
    assert all_rows[: len(rows)] == rows


def test_long_records_go_to_the_hub_in_batches_that_fit_a_message(journal):
    body = f'{{"choice":"{"x" * 60_000}"}}'
    journal.writer.add(Batch([Record("1", "game", 1, "choose", 0, body)] * 20))
    sent = []
    while batch := read(journal, records_after, "1", len(sent))[2]:
        assert sum(len(row[-1]) for row in batch) < 500_000
        sent += [row[0] for row in batch]
    assert sent == list(range(1, 21))


def test_a_table_sends_the_hub_no_other_tables_games(journal):
    ours, _ = seated(journal, "1"), seated(journal, "2")
    *_, rows = read(journal, records_after, "1", 0)
    assert {game for _, game, *_ in rows} == {ours.table.sitting.id}


def test_a_game_that_two_cloned_cards_share_is_replayed_for_each_alone(journal):
    trio = seated(journal)
    trio.say("white")
    clones = Record("2", trio.table.sitting.id, 1, "pause", 0, "{}", origin=("clone", 9))
    journal.writer.add(Batch([clones]))
    assert read(journal, load_latest, "1")[0].events == trio.table.sitting.events


def test_a_journal_begun_afresh_in_a_lesson_is_given_every_tables_whole_game(journal):
    trios = {desk: seated(journal, desk) for desk in "12"}
    for trio in trios.values():
        trio.say("white")
    assert journal.writer.saved().result()
    os.truncate(journal.path, 0)
    trios["1"].say("left")
    for desk, trio in trios.items():
        assert read(journal, load_latest, desk)[0].events == trio.table.sitting.events
