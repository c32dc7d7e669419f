"""Whether a page can be used with a screen reader, and with fingers."""

from axe_playwright_python.sync_playwright import Axe

TOO_SMALL = """[...document.querySelectorAll("button, select, summary, a, input:not([type=radio])")]
    .filter((e) => e.offsetParent && getComputedStyle(e).display !== "inline")
    .filter((e) => e.offsetWidth < 44 || e.offsetHeight < 44).map((e) => e.outerHTML)"""


def assert_accessible(page):
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate(TOO_SMALL) == []
