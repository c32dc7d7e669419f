"""Every page of the teacher's on a phone, with a class's work in it and the longest names."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.rigs.habits import at_random, careful
from tests.rigs.progress import School
from tests.rigs.server import Server
from tests.rigs.tasks import SAMPLES, finish
from tests.rigs.warm import WARM
from tracetable.device.buttons import push
from tracetable.table import switching
from tracetable_engine.demonstration import right_press
from tracetable_engine.game import Mode
from tracetable_engine.presses import Action, Press

PHONE = {"width": 360, "height": 700}
BESIDE_THE_BAR = ["classes", "made", "steps/1", "table/1", "highway", "whiteboard/runs"]
BESIDE_THE_BAR += ["whiteboard/code?table=4&sure=yes", "make?edit=flowchart", "nowhere"]
ONCE_FILLED = {
    "": ".card",
    "/slips": ".slips a",
    "/progress": ".by-seat",
    "/made": ".card",
    "/table/1": "#words:not(:empty)",
    "/whiteboard": "#question h2",
    "/whiteboard/runs": ".fault",
}
# What reaches past the screen's edge, or has to be scrolled sideways within the page.
TOO_WIDE = """() => {
    document.querySelectorAll("details:not(.menu)").forEach((it) => (it.open = true));
    const mayScroll = (it) => it.closest(".listing, textarea, svg");
    const scrolls = (it) =>
        getComputedStyle(it).overflowX == "auto" && it.scrollWidth > it.clientWidth;
    const sticksOut = (it) => it.getBoundingClientRect().right > innerWidth + 0.5;
    const wide = [...document.querySelectorAll("body *")]
        .filter((it) => !mayScroll(it) && (sticksOut(it) || scrolls(it)));
    if (document.documentElement.scrollWidth > innerWidth) wide.push(document.documentElement);
    return wide.slice(0, 4).map((it) => it.outerHTML.slice(0, 80));
}"""


def play(table, habit, dice):
    for _ in range(40):
        game, press = table.game, right_press(table.game)
        if press and press.action is Action.SAY and game.shown.question.right:
            press = Press(Action.SAY, game.seat, habit(game, game.choices, dice))
        if press:
            push(table, press)


@pytest.fixture
def server(data):
    school, dice = School(data, tables="1234"), Random(1)
    school.change_to("Donaudampfschifffahrtsklasse 5")
    school.room.settings.names = {"1": "W" * 30, "2": "The table beside the fish tank"}
    for lesson, mode in (("ant", "predict"), ("flowchart", "think"), ("race-track", "predict")):
        for table, habit in ((1, careful(0.3)), (2, careful(0.2)), (3, at_random)):
            play(school.begin(lesson, mode, table).table, habit, dice)
    switching.begin(school.trios[3].table, SAMPLES["ant-make"], Mode.PREDICT)
    finish(school.trios[3].table)
    school.room.settings.save()
    school.stop()
    with Server(data, command=WARM) as server:
        yield server


def test_no_page_of_the_teachers_is_wider_than_a_phone(console, server):
    console.set_viewport_size(PHONE)
    links = console.locator(".bar nav a:not([href$='.csv'])").evaluate_all(
        "(all) => all.map((it) => it.href)"
    )
    links += [f"{server.address}/teacher/{path}" for path in BESIDE_THE_BAR]
    for link in links:
        console.goto(link, wait_until="networkidle" if "/make" in link else "load")
        if filled := ONCE_FILLED.get(link.removeprefix(f"{server.address}/teacher")):
            expect(console.locator(filled).first).to_be_attached()
        assert console.evaluate(TOO_WIDE) == [], link
