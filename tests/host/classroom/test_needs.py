"""What the teacher sets under Seats stays with the class, wherever its tables are."""

import asyncio
import json

import pytest

from tests.rigs.trio import LIBRARY, tracetable
from tracetable.classroom.network.messages import unpack
from tracetable.classroom.room import open_room
from tracetable.classroom.usb import UsbTables
from tracetable.language.languages import Languages
from tracetable.table.needs import Needs, Seat
from tracetable.views.web.needs import set_needs
from tracetable_engine.script import read_press

TRIO = Needs("fr", (Seat(), Seat("ar", voice=True), Seat("uk", switch=3)), large=True)
WISHES = [
    {"language": "fr"},
    {"seat": "2", "language": "ar", "table": "1"},
    {"seat": "2", "voice": "on", "table": "1"},
    {"seat": "3", "language": "uk", "switch": "3", "table": "1"},
    {"large": "on", "table": "1"},
]


def set_the_trios(room):
    for wish in WISHES:
        asyncio.run(set_needs(room, wish))


def test_they_stay_with_their_class_and_the_game_goes_on(data):
    with open_room(LIBRARY, data, "Oak") as room:
        table, other = (room.add_table(number, "virtual").table for number in "12")
        table.press(read_press("1 say white"))
        table.press(read_press("1 say left"))
        turn = table.sitting.turn
        set_the_trios(room)
        assert (table.needs, other.needs, table.sitting.turn) == (TRIO, Needs("fr"), turn)
        assert (table.language.code, room.language.code) == ("ar", "fr")

        room.classes.seat(room.classes.named("Ash").number)
        assert table.needs == Needs("fr")
        asyncio.run(set_needs(room, {"language": "pl"}))

    with open_room(LIBRARY, data) as room:
        table = room.add_table("1", "virtual").table
        assert table.needs == Needs("pl")
        room.classes.seat(room.classes.named("Oak").number)
        assert (table.needs, table.sitting.turn) == (TRIO, turn)


def test_a_table_behind_a_pico_has_them_when_it_is_plugged_in_again(data):
    async def plugged_in(room, port):
        return UsbTables(room, can_choose=True).arrived(port, "E661")

    with open_room(LIBRARY, data) as room:
        asyncio.run(plugged_in(room, "COM3"))
        set_the_trios(room)
    with open_room(LIBRARY, data) as room:
        assert asyncio.run(plugged_in(room, "COM4")).needs == TRIO


def test_the_option_is_for_a_class_that_has_no_language(data):
    with open_room(LIBRARY, data) as room:
        room.languages = Languages(data, "es")
        table = room.add_table("1", "virtual").table
        assert (table.language.code, room.overruled) == ("es", [])
        asyncio.run(set_needs(room, {"language": "en"}))
        assert table.language.code == "en"
        assert "Class 1 plays in English, as set under Seats" in room.overruled[0]


def test_a_backup_brings_them_to_whichever_table_theirs_becomes(tmp_path):
    for folder, name in (("theirs", "Oak"), ("ours", "Ash")):
        with open_room(LIBRARY, tmp_path / folder, name) as room:
            room.add_table("1", "virtual").table.press(read_press("1 say white"))
            if name == "Oak":
                set_the_trios(room)
    tracetable("backup", tmp_path / "stick.zip", "--data", tmp_path / "theirs")
    tracetable("import", tmp_path / "stick.zip", "--data", tmp_path / "ours")

    with open_room(LIBRARY, tmp_path / "ours", "Oak") as room:
        assert [room.add_table(n, "virtual").table.needs for n in "12"] == [Needs("fr"), TRIO]


@pytest.mark.parametrize(
    "needs", [{"seats": []}, {"language": '"><b>'}, {"seats": [{}, {}, {"switch": -1}]}]
)
def test_a_pi_drops_needs_that_make_no_sense(needs):
    wanted = {"v": 1, "journal": "", "after": 0, "name": "", "needs": {"1": needs}}
    with pytest.raises(ValueError, match="needs"):
        unpack("want", json.dumps(wanted).encode())


def test_a_schools_broken_catalogue_is_a_notice(data):
    (data / "languages").mkdir(parents=True)
    (data / "languages" / "pt.po").write_text('msgid "Seat {seat}"\nmsgstr "Lugar {lugar}"\n')
    with open_room(LIBRARY, data) as room:
        room.languages = Languages(data)
        room.do_the_chores()
        (notice,) = room.notices
    assert "pt.po, line 1: “Lugar {lugar}” must have exactly {seat}" in notice
