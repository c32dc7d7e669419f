import json
from itertools import product

import pytest

from tests.rigs.predicting import wildly
from tests.rigs.screenfuls import (
    OFF_THE_SCREEN,
    OUT_OF_VIEW,
    SCREENS,
    fullest_screenfuls,
)
from tests.rigs.tablet import Chromium, tablet
from tests.rigs.trio import LIBRARY, Trio, right_line
from tests.rigs.webkit import webkit
from tracetable.activities import drawing
from tracetable.language.languages import Languages
from tracetable.table.needs import Needs, Seat
from tracetable.views.web.pupils.table_page import parts_of
from tracetable_engine.interlude import Showing

# For each screenful: what is off the screen, and the size of the board, the question and an answer.
MEASURE = f"""async () => {{
    const {{ show }} = await import("/static/shared/live.js");
    const {{ fit }} = await import("/static/pupils/fit.js");
    const sizeOf = (it) => it.id === "board"
        ? Math.min(it.offsetWidth, it.offsetHeight) : parseFloat(getComputedStyle(it).fontSize);
    return screenfuls.map((parts) => {{
        show(parts);
        fit();
        const measured = [...document.querySelectorAll("#board, #question h2, #choices button")];
        const name = (it) => `${{innerWidth}} wide, ${{parts.lesson}}: ${{it.id || it.innerText}}`;
        return [({OFF_THE_SCREEN})(), measured.map((it) => [name(it), sizeOf(it)])];
    }});
}}"""
# The lessons in which the other team's trace runs off the side of its box.
CUT_OFF = """async () => {
    const { show } = await import("/static/shared/live.js");
    const { fit } = await import("/static/pupils/fit.js");
    return screenfuls.filter((parts) => {
        show(parts);
        fit();
        const { scrollWidth, clientWidth } = document.querySelector(".lines");
        return scrollWidth > clientWidth + 1;
    }).map((parts) => parts.lesson);
}"""
CODES = ["ar", "es", "fr", "pl", "uk"]
# A board's texts that leave it, and those in Arabic whose first number is not right of the last.
LETTERING = r"""(html) => {
    document.body.innerHTML = html;
    const svg = document.querySelector("svg"), texts = [...svg.querySelectorAll("text")];
    svg.setAttribute("width", 780);
    const board = svg.getBoundingClientRect();
    const isOff = ({ left, right }) => left < board.left || right > board.right;
    const across = (it, digit) => {
        const range = new Range(), text = (it.querySelector("[direction]") ?? it).firstChild;
        range.setStart(text, text.data.search(digit));
        range.setEnd(text, text.data.search(digit) + 1);
        return range.getBoundingClientRect().x;
    };
    const runsLeft = (it) => across(it, /\d/) > across(it, /\d\D*$/);
    const inArabic = texts.filter((it) => /\d.*\p{Script=Arabic}.*\d/u.test(it.textContent));
    return {
        off: texts.filter((it) => isOff(it.getBoundingClientRect())).map((it) => it.textContent),
        backwards: inArabic.filter((it) => !runsLeft(it)).map((it) => it.textContent),
    };
}"""
RUNS_ACROSS = """[...document.querySelectorAll("html, .listing, .controls button")]
    .filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.className || it.tagName)"""
CODE_SIZE = "parseFloat(getComputedStyle(document.querySelector('code')).fontSize)"


def test_the_board_the_question_and_every_answer_are_in_view_together(
    open_page, server, screenfuls
):
    page, faults = open_page(server.link(), reduced_motion="reduce"), []
    page.wait_for_selector("body[data-turn]")
    page.evaluate("(json) => { window.screenfuls = json; }", screenfuls)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        faults += page.evaluate(f"({OUT_OF_VIEW})(screenfuls)")
    assert not faults, "\n".join(faults)


def test_so_they_are_in_any_language_and_large_print_makes_nothing_smaller(open_page, server):
    needs = Needs("fr", (Seat("uk", switch=3), Seat("pl"), Seat("ar", switch=3)))
    screens, sizes, faults = json.dumps(fullest_screenfuls(needs)), {}, []
    page = open_page(server.link(), reduced_motion="reduce")
    page.wait_for_selector("body[data-turn]")
    page.evaluate("(json) => { window.screenfuls = JSON.parse(json); }", screens)
    for is_large in (False, True):
        if is_large:
            page.add_style_tag(url="/static/pupils/large.css")
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            for off, measures in page.evaluate(MEASURE):
                faults += off
                sizes.setdefault(is_large, []).extend(measures)
    pairs = zip(sizes[False], sizes[True], strict=True)
    faults += [f"{what}: {large} < {usual}" for (what, usual), (_, large) in pairs if large < usual]
    assert not faults, "\n".join(faults)


def test_no_column_of_another_teams_trace_is_cut_off(open_page, server):
    tables, screens = [Trio(it.id, "think").table for it in LIBRARY.all() if it.has_a_slip], []
    for table, code in product(tables, ["en", *CODES]):
        table.set_needs(Needs(code))
        screens.append(parts_of(table) | {"board": ""})
    page = open_page(server.link(), reduced_motion="reduce")
    page.wait_for_selector("body[data-turn]")
    page.evaluate("(json) => { window.screenfuls = JSON.parse(json); }", json.dumps(screens))
    for width, height in [*SCREENS, (1280, 1000)]:  # whose side is narrow for its width
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CUT_OFF) == [], (width, height)


def test_the_picture_that_came_out_is_in_view_beside_the_picks_and_not_before(open_page, server):
    trio = Trio("program", "think")
    while trio.game.picking:
        trio.say(wildly(trio.game.picking))
    picks = trio.game.interlude[0]
    while not (trio.game.interlude and trio.game.interlude[-1].showing is Showing.RESULT):
        trio.press(right_line(trio.game))
    page = open_page(server.link(), reduced_motion="reduce")
    page.wait_for_selector("body[data-turn]")
    for still, pictures in [(picks, 3), (trio.game.interlude[-1], 4)]:
        page.evaluate("(it) => { window.screenfuls = [it]; }", parts_of(trio.table, still))
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(f"({OUT_OF_VIEW})(JSON.stringify(screenfuls))") == []
            assert page.locator(".picked svg").count() == pictures
    outcome, *picked = (it.inner_html() for it in page.locator(".picked svg").all())
    assert outcome not in picked and page.locator(".picked .outcome svg").inner_html() == outcome


def test_a_flowcharts_results_are_on_the_board_and_in_reading_order(browser):
    trio = Trio("flowchart")
    lesson = trio.game.lesson
    while len(trio.game.shown.state.outputs) < len(lesson.setup.starts) - 1:
        trio.press(right_line(trio.game))
    states = [trio.game.shown.state, trio.finish().game.shown.state]  # a line, and then bars
    with browser.new_page() as page, webkit() as safari:
        for code, state, shown_in in product(CODES, states, [Chromium(page), safari]):
            board = drawing.board(Languages().get(code), lesson, state)
            assert shown_in.call(LETTERING, str(board)) == {"off": [], "backwards": []}


@pytest.mark.parametrize(
    ("lesson", "code"), [("ant", "fr"), ("garden-23", "uk"), ("program", "ar")]
)
def test_no_line_of_code_is_cut_off(lesson, code, browser, data):
    with browser.new_page() as page, tablet(Chromium(page), data) as it:
        for large in (False, True):
            it.begin(lesson, "predict", Needs(code, large=large))
            trio = Trio()
            trio.table = it.table
            it.at_the_table(trio.finish)
            page.goto(f"{page.url}/code")
            for size in SCREENS:
                it.browser.resize(*size)
                assert page.evaluate(RUNS_ACROSS) == [], size
            assert (page.evaluate(CODE_SIZE) >= 24) == large
