"""The main paths again, in the browser that an iPad has."""

from tests.rigs.browsing import HURRY
from tests.rigs.screenfuls import OUT_OF_VIEW
from tests.rigs.waiting import until
from tests.rigs.webkit import DOWN, ENTER, webkit

TURN = "() => document.body.dataset.turn"


def tap(page, *presses):
    page.call(HURRY)
    for press in presses:
        until(lambda: page.call(TURN))
        turn = page.call(TURN)
        page.click(f'[data-press="{press}"]')
        until(lambda turn=turn: page.call(TURN) != turn)


def test_a_teacher_sets_lessons_and_a_trio_joins_and_plays_them(server, screenfuls):
    with webkit() as page:
        page.goto(server.address)
        page.type("#code", server.settings["codes"]["1"].lower() + ENTER)
        page.shows("#question", "What colour")
        tap(page, "say black", "say white", "say left")
        page.type('[data-press="say north"]', DOWN)
        assert page.text(":focus").strip() == "south"
        page.goto(server.link())
        page.shows("#question", "face now")

        page.goto(f"{server.address}/teacher")
        page.type("[name=pin]", server.pin + ENTER)
        page.shows("#table-1", "Ant walk")
        page.goto(f"{server.address}/teacher/whiteboard")
        page.click("option[value=flowchart]")
        tap(page, "say test", "say yes", "say done", "say add", "say 3")
        page.click("option[value=garden-16]")
        page.shows("#question", "Which tile")
        tap(page, "say H", "say go")
        tap(page, "change", "say S", "say go", "say star", "say go", "say pass", "say south")
        tap(page, "say go")
        page.shows("#question", "You did it!")

        page.goto(server.link())
        page.shows("#question", "face now")
        page.resize(640, 360)
        assert page.call(OUT_OF_VIEW, screenfuls) == []
