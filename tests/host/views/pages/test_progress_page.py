"""The progress page, and what its buttons give."""

import pytest
from playwright.sync_api import expect

from tests.rigs.accessibility import assert_accessible
from tests.rigs.server import Server
from tests.rigs.trio import LIBRARY, Trio
from tracetable.classroom.room import open_room

OAK = "--Chêne <b>/5"


@pytest.fixture
def server(data):
    with open_room(LIBRARY, data, OAK) as room:
        trio = Trio()
        trio.table = room.add_table("1", "virtual").table
        trio.say("black", "white", "left")
        room.classes.seat(room.classes.add("Ash").number)
        room.classes.archive(1)
    with Server(data) as server:
        yield server


def test_the_teacher_alone_sees_any_class_and_takes_its_files(console, open_page, server):
    console.goto(f"{server.address}/teacher/progress")
    expect(console.get_by_text("This class has given no answers yet.")).to_be_visible()
    console.get_by_role("combobox", name="Class").select_option(label=f"{OAK} (archived)")
    console.get_by_role("button", name="Show").click()
    expect(console.get_by_role("heading", level=1)).to_have_text(f"Progress: {OAK}")
    expect(console.get_by_role("img", name="all concepts. Visit 1: 1 of 2.")).to_be_visible()
    console.set_viewport_size({"width": 360, "height": 700})
    assert console.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(console)

    pupil = open_page(server.link())
    for button, holds in [("Two-page PDF", "%PDF"), ("Excel workbook", "xl/"), ("CSV", OAK)]:
        link = server.address + console.get_by_role("link", name=button).get_attribute("href")
        assert holds.encode() in console.request.get(link).body()
        assert holds.encode() not in pupil.request.get(link).body()
    assert "Chêne" not in pupil.request.get(console.url).text()
    assert console.request.get(f"{server.address}/teacher/progress?class=9").status == 404
