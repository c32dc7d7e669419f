"""`scripts/bench reading DIR`: stills of the twin for a fresh reader, and what each one shows.

The pieces lie as they did before the latest answer, so that the table must say what to move.
"""

import json
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.rigs.trio import Trio, right_line
from tracetable.activities.situations import caption_of, interlude_caption
from tracetable.device.caption.pages import Page, pages
from tracetable.device.lights.show import Show
from tracetable.language.language import ENGLISH
from tracetable.views.tabletop import prints, twin
from tracetable_hardware.profile import BUILT_IN

STANDARD = BUILT_IN["standard"]
# Each lesson is played to its end, with these presses before the numbered right ones.
DETOURS = {
    ("ant", "predict"): {
        0: ["1 step", "2 step"],
        2: ["2 say east"],
        4: ["3 prev"],
        7: ["pause"] * 2,
    },
    ("flowchart", "trace"): {4: ["2 next", "2 next", "2 step"], 30: ["pass"]},
    ("race-track", "predict"): {6: ["1 say pass"], 9: ["3 next"]},
    ("garden-18", "predict"): {0: ["1 prev", "1 step"]},
    ("garden-21", "predict"): {0: ["1 say R", "2 say S"], 20: ["2 next"]},
}
AT_REST = 3 * 7.2  # seconds: every effect is over, and a round is just beginning


def stills(lesson, mode):
    """Each still's frame, caption and pieces, and the truth about it."""
    trio = Trio(lesson, mode)
    for line in _presses(trio, DETOURS[lesson, mode]):
        show, game, table = Show(trio.table, 0), trio.game, trio.table
        outcome = line and trio.press(line)
        show.changed(table.latest, 0)
        answered = any(event.kind == "answer" for event in table.latest.events)
        lags = answered and trio.sees["phase"] != "review" and trio.game.seat
        lay = (game if lags else trio.game).shown.state
        facts = ("lesson", "phase", "seat", "question", "choice")
        truth = {"press": line, "outcome": outcome, **{name: trio.sees[name] for name in facts}}
        caption = caption_of(table, table.latest.ignored)
        if still := show.interlude.still(0):
            lingering = interlude_caption(game.lesson, still)
            yield table, show.frame(1)[0], lingering, still.state, truth | {"still": "stop"}
        if answered and trio.sees["phase"] == "review":
            yield table, show.frame(3 if still else 1)[0], caption, lay, truth | {"still": "number"}
        yield table, show.frame(0.5 if outcome == "ignored" else AT_REST)[0], caption, lay, truth


def _presses(trio, detours):
    yield None
    for number in range(1000):
        yield from detours.get(number, [])
        if not trio.game.seat:
            break
        yield right_line(trio.game)
    if trio.table.next_lesson:
        yield "1 step"


def reading(_, out):
    out, truths = Path(out), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        page = browser.new_page(viewport={"width": 1160, "height": 980})

        def photograph(svg, name):
            page.set_content(f'<body style="margin: 0; display: grid; height: 100vh">{svg}')
            page.screenshot(path=out / name)

        photograph(prints.alone(ENGLISH, prints.picture_card(ENGLISH, lamps=True)), "card.png")
        for lesson in DETOURS:
            for table, frame, caption, state, truth in stills(*lesson):
                truths.append({"n": len(truths) + 1, **truth})
                lying = twin.lying_on(table, STANDARD, ENGLISH, state)
                for folder, shown in (("with", pages(caption, ENGLISH)[0]), ("without", Page(()))):
                    svg = twin.file_of([frame], [shown], lying, STANDARD, ENGLISH)
                    photograph(svg, f"{folder}/{len(truths):03}.png")
    (out / "truth.json").write_text(json.dumps(truths, indent=1))
    return True
