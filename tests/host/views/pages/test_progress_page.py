"""The progress page, and what its buttons give."""

import pytest
from playwright.sync_api import expect

from tests.rigs.accessibility import assert_accessible
from tests.rigs.server import Server
from tests.rigs.trio import LIBRARY, Trio
from tests.rigs.warm import WARM
from tracetable.classroom.room import open_room

OAK = "--Chêne <b>/5"


@pytest.fixture
def server(data):
    with open_room(LIBRARY, data, OAK) as room:
        trio = Trio()
        trio.table = room.add_table("1", "virtual").table
        trio.say("black", "white", "left")
        oak = room.journal.register.playing
        room.classes.seat(room.classes.add("1").id)
        room.classes.archive(oak)
    with Server(data, command=WARM) as server:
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
    console.goto(f"{server.address}/teacher/progress")
    console.get_by_role("combobox", name="Class").select_option(label=f"{OAK} (archived)")
    for button, holds in [("Two-page PDF", "%PDF"), ("Excel workbook", "xl/"), ("CSV", OAK)]:
        with console.expect_download() as download:
            console.get_by_role("button", name=button).click()
        link = download.value.url
        assert "Chêne" in download.value.suggested_filename
        assert holds.encode() in console.request.get(link).body()
        assert holds.encode() not in pupil.request.get(link).body()
    assert "Chêne" not in pupil.request.get(console.url).text()
    assert console.request.get(f"{server.address}/teacher/progress?class=9").status == 404
    assert (
        "Chêne" not in console.request.get(f"{server.address}/teacher/answers.csv?class=2").text()
    )


def test_an_open_page_follows_a_change_of_class(console, server):
    console.goto(f"{server.address}/teacher/tables")
    console.get_by_role("textbox").first.fill("Half typed")
    slips = console.context.new_page()
    slips.goto(f"{server.address}/teacher/slips")
    form = {"do": "new_class", "name": "Yew"}
    console.request.post(
        f"{server.address}/teacher/classes", form=form, headers={"Origin": server.address}
    )
    expect(console.locator("#playing")).to_contain_text("Yew")
    expect(console.get_by_role("textbox").first).to_have_value("Half typed")
    expect(slips.get_by_role("heading", level=1)).to_have_text("Commonest slips: Yew")
