"""Whether a page can be used with a screen reader, and with fingers."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe()
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .flatMap((it) => it.nodes.map((node) => `${it.id}: ${node.html}\\n${node.failureSummary}`))"""
TOO_SMALL = """[...document.querySelectorAll("button, select, summary, a, input:not([type=radio])")]
    .filter((e) => e.offsetParent && getComputedStyle(e).display !== "inline")
    .filter((e) => e.offsetWidth < 44 || e.offsetHeight < 44).map((e) => e.outerHTML)"""


def assert_accessible(page):
    page.wait_for_load_state()  # until then it is hidden, and would pass unseen
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    assert page.evaluate(VIOLATIONS) == []
    assert page.evaluate(TOO_SMALL) == []
