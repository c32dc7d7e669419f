"""A class of Pis whose disks fail, on a system that may have no way to signal the broker."""

import asyncio
import subprocess
import sys

import pytest

from tests.rigs import disk
from tests.rigs.school import BareClient, School, answers, free_port, tap
from tests.rigs.server import Page, Server
from tests.rigs.trio import COMMAND, tracetable
from tests.rigs.waiting import until
from tracetable.classroom.network.broker import config_file
from tracetable.classroom.network.membership import join, load_membership


@pytest.fixture
def school(tmp_path):
    with School(tmp_path) as school:
        yield school


def notices_show(server, text):
    async def watch():
        async with server.client(teacher=True) as client:
            await (await Page.open(client, f"{server.address}/teacher")).shows("notices", text)

    asyncio.run(watch())


def play_a_little(school):
    for table in school.tables:
        tap(table, "say black", "say white")
    school.until_caught_up()
    return answers(school.hub.data)


def test_a_hub_with_cut_off_settings_keeps_its_pis(school):
    school.add_tables(2)
    before = play_a_little(school)
    school.hub.kill()
    disk.cut_in_half(school.hub.data / "settings.json")
    school.hub.start()
    school.until_all_are_reached()
    assert (school.order(do="reset"), answers(school.hub.data)) == ("Tables 1 and 2 reset.", before)


def test_pis_that_a_hub_has_forgotten_join_again_and_no_answer_counts_twice(school):
    school.add_tables(2)
    before = play_a_little(school)
    school.hub.kill()
    for file in school.hub.data.glob("settings*.json"):
        disk.cut_in_half(file)
    school.hub.start()
    school.shows("notices", "join any other Pis again")
    notices_show(school.tables[0], "The hub no longer knows this table")
    for table in reversed(school.tables):
        subprocess.run([*COMMAND, "join", *school.invite(), "--data", table.data], check=True)
        tap(table, "say left")
    until(lambda: [row[10] for row in answers(school.hub.data)].count("left") == 2)
    assert [row for row in answers(school.hub.data) if row[10] != "left"] == before
    numbers = [load_membership(table.data).number for table in school.tables]
    assert numbers == ["1", "2"]


def test_a_pis_full_disk_shows_in_the_hubs_console_and_its_reset_is_not_called_saved(school):
    school.add_tables(1)
    (table,) = school.tables
    play_a_little(school)
    with disk.full_for(table.process):
        assert school.order(do="reset") == "Table 1 reset; Table 1 could not save it."
        school.shows("notices", "s Pi: Work is not being saved")
        tap(table, "say black")
    until(lambda: len(answers(school.hub.data)) == 3)
    until(lambda: "not being saved" not in school.parts()["notices"])


def test_a_hub_starts_on_a_full_disk_and_says_so_and_is_whole_once_there_is_room(data):
    arguments = "--hub", "--broker-port", free_port()
    with Server(data, *arguments, preexec_fn=disk.no_room, stderr=subprocess.STDOUT) as hub:
        while "files cannot be written" not in hub.said:
            hub.said += hub.process.stdout.readline()
        assert "Errno" not in hub.said
        notices_show(hub, "files cannot be written")
        disk.make_room(hub.process)
        until(lambda: config_file(data).exists() and (data / "settings.json").exists())
        assert hub.settings["pin"] == hub.pin


def test_a_hub_that_could_not_remember_a_table_does_not_admit_it(school):
    invitation = school.invite()
    with disk.full_for(school.hub.process):
        done = tracetable("join", *invitation, "--data", school.folder / "pi")
    assert done.returncode == 2 and "cannot add a table just now" in done.stderr
    assert join(school.folder / "pi", *invitation).number == "1"


WITH_NO_SIGNALS = """
import os, sys
def kill(*_):
    raise OSError("this system has no SIGHUP")
os.kill = kill
from tracetable.cli import main
main(sys.argv[1:])
"""


def test_pis_join_a_hub_that_cannot_signal_its_broker(tmp_path):
    with School(tmp_path, [sys.executable, "-c", WITH_NO_SIGNALS]) as school:
        school.add_tables(2)
        school.hub.kill()
        school.hub.start()
        school.until_all_are_reached()
        play_a_little(school)
        login = school.broker.port, "table-2", school.hub.settings["members"]["2"]
        school.post(do="remove", table="2")
        school.shows("notices", "the broker still has its password")
        school.broker.kill()
        school.broker.start()
        until(lambda: "broker" not in school.parts()["notices"])
        with BareClient(*login) as removed:
            assert not removed.accepted
