"""Takes the README's pictures from the running product. Run it with `python -m`."""

import asyncio
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.rigs.school import register_of
from tests.rigs.server import Page, Server
from tests.rigs.trio import ROOT, Trio, as_buttons, right_line

FOLDER = ROOT / "docs" / "pictures"
# A table, its lesson, how many answers are given unseen, and how many are filmed.
SCENES = [
    (1, "ant", 10, 5),
    (2, "flowchart", 0, 6),
    (3, "race-track", 4, 4),
    (4, "build-a-car", 0, 7),
    (5, "program", 4, 4),
]
TWINS = {9: 4, 1: 3, 2: 3, 10: 3, 5: 2}  # tables, and how many answers are filmed on their twins
REST_OF_THE_CLASS = [
    (6, "flowchart", 99, 0),
    (7, "garden-23", 99, 0),
    (8, "ant", 33, 0),
    (9, "garden-20", 1, 0),
    (10, "garden-21", 2, 0),
]


async def seat_the_class(server):
    async def seat(client, number, lesson, answers):
        trio, page = Trio(lesson), await Page.open(client, server.link(number))
        while answers and trio.game.seat:
            line, answers = right_line(trio.game), answers - 1
            trio.press(line)
            await page.tap(line[2:])
            await asyncio.sleep(0.06)  # within a page's allowance of messages
        if number == 8:
            await page.tap("pause")
        return trio

    async with server.client(teacher=True) as client:
        console, scenes = (
            await Page.open(client, f"{server.address}/teacher"),
            SCENES + REST_OF_THE_CLASS,
        )
        await console.send(
            do="rename_class", name="Year 5 Oak", **{"class": register_of(server).playing}
        )
        for number, lesson, *_ in scenes:
            await console.send(do="set", table=str(number), lesson=lesson, mode="predict")
        return await asyncio.gather(*(seat(client, *scene[:3]) for scene in scenes))


def film(page, trio, answers):
    """Each frame, and how many milliseconds it lasts."""

    def frame():
        return (
            Image.open(io.BytesIO(page.screenshot()))
            .convert("RGB")
            .resize((820, 560), Image.LANCZOS)
        )

    yield frame(), 1000
    for _ in range(answers):
        line = right_line(trio.game)
        trio.press(line)
        with page.expect_event("console"):
            page.locator(f'button[data-press="{line[2:]}"]').click()
        length = page.evaluate(FREEZE)
        for at in range(0, int(length), 120):
            page.evaluate("(at) => window.moving.forEach((a) => (a.currentTime = at))", at)
            yield frame(), 120
        page.evaluate("window.moving.forEach((a) => a.finish())")
        page.wait_for_timeout(800)  # for the buttons to come alive
        yield frame(), 900


ANNOUNCE_TURNS = """new MutationObserver(console.log)
    .observe(document.body, {attributeFilter: ["data-turn"]})"""
FREEZE = """() => {
    const tokens = [...document.querySelectorAll("[data-token]")];
    window.moving = tokens.flatMap((token) => token.getAnimations({subtree: true}))
        .filter((a) => !a.animationName);
    window.moving.forEach((a) => a.pause());
    return Math.max(0, ...window.moving.map((a) => a.effect.getTiming().duration));
}"""


def film_the_twin(page, trio, answers):
    """In real time, button by button."""

    def watch(seconds):
        for _ in range(round(seconds / 0.3)):
            page.wait_for_timeout(200)
            yield Image.open(io.BytesIO(page.screenshot())).convert("RGB"), 300

    yield from watch(1.2)
    for _ in range(answers):
        for line in as_buttons(trio.game, right_line(trio.game)):
            trio.press(line)
            page.locator(f'button[data-button="{line}"]').click()
            yield from watch(2.1 if trio.game.interlude else 0.9 if "step" in line else 0.6)


def save(frames, name):
    first, *rest = (image for image, _ in frames)
    lengths = [length for _, length in frames]
    first.save(FOLDER / name, save_all=True, append_images=rest, duration=lengths, loop=0)


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
        trios = asyncio.run(seat_the_class(server))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium-headless-shell")
            )
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{server.address}/teacher")
            page.fill("#pin", server.pin)
            page.keyboard.press("Enter")
            page.wait_for_selector(".card")
            page.screenshot(path=FOLDER / "console.png")
            page.set_viewport_size({"width": 1024, "height": 700})
            frames = []
            for (number, _, _, answers), trio in zip(SCENES, trios, strict=False):
                page.goto(server.link(number))
                page.wait_for_selector("body[data-turn]")
                page.evaluate(ANNOUNCE_TURNS)
                frames += film(page, trio, answers)
            save(frames, "page.gif")
            page.set_viewport_size({"width": 1100, "height": 760})
            frames = []
            for number, answers in TWINS.items():
                page.goto(f"{server.link(number)}/table")
                page.wait_for_selector("#caption path", state="attached")
                frames += film_the_twin(page, trios[number - 1], answers)
            save(frames, "table.webp")  # a GIF has too few colours for the lights


if __name__ == "__main__":
    main()
