"""The pages in a Chromium that has been made to lack what older browsers lack."""

import pytest
from playwright.sync_api import expect

from tests.rigs.browsing import tap
from tests.rigs.screenfuls import OUT_OF_VIEW

# Before Safari 16 it is a plain object, with no events.
SAFARI_15_SPEECH = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => [{ lang: "en-GB", localService: true }],
    speak: (it) => said.push(it.text),
    cancel() {},
} });
"""


def without_css(page, feature):
    """Reload the page with a CSS feature misspelt, so that the browser does not know it."""

    def misspell(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(feature, f"{feature}-not"))

    page.route("**/*.css", misspell)
    page.reload()


@pytest.mark.parametrize("path", ["the table", "/teacher/whiteboard"])
def test_a_page_plays_and_speaks_when_speech_has_no_events(console, server, path):
    console.add_init_script(SAFARI_15_SPEECH)
    console.goto(server.link() if path == "the table" else server.address + path)
    expect(console.locator("#question")).to_contain_text("What colour")
    expect(console.locator("#old-browser")).to_be_hidden()
    console.get_by_label("Read it aloud").click()
    assert "What colour" in console.evaluate("said")[0]
    tap(console, "say white")
    expect(console.locator("#question")).to_contain_text("turn")


def test_every_answer_is_in_view_on_a_phone_that_lacks_has(open_page, server, screenfuls):
    page = open_page(server.link(), reduced_motion="reduce")
    page.set_viewport_size({"width": 640, "height": 360})
    without_css(page, ":has")
    page.wait_for_selector("body[data-turn]")
    assert page.evaluate(OUT_OF_VIEW, screenfuls) == []


def test_a_browser_that_is_too_old_shows_only_a_message_and_needs_no_script(open_page, server):
    page = open_page(server.address, java_script_enabled=False)
    without_css(page, "aspect-ratio")
    for link in (server.address, server.link(), f"{server.link()}/table"):
        page.goto(link)
        assert page.inner_text("body") == (
            "This browser is too old for TraceTable. "
            "Use Safari 15, Chrome 88, Firefox 89 or a newer one."
        )
