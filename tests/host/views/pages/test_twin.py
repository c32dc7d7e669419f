import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.rigs.accessibility import assert_accessible
from tests.rigs.browsing import KEYS, open_card, set_lesson
from tests.rigs.server import Server
from tests.rigs.trio import Trio, as_buttons, right_line, tracetable, views
from tests.rigs.warm import WARM
from tracetable.activities.situations import caption_of
from tracetable.device.caption.dots import dots
from tracetable.device.caption.pages import pages
from tracetable.device.lights import palette
from tracetable.language.language import ENGLISH
from tracetable.views.tabletop.twin import file_of, light, outline
from tracetable_hardware.panel import OFF
from tracetable_hardware.profile import Profile


def caption_path(trio):
    return outline(dots(pages(caption_of(trio.table), ENGLISH)[0]))


def light_of(css):
    return light(tuple(bytes.fromhex(css[1:])))


def twin_from(console, number=1):
    open_card(console, number)
    with console.expect_popup() as opened:
        console.get_by_label(f"Twin of Table {number}", exact=True).click()
    expect(opened.value.locator("#words")).to_contain_text("Seat 1")
    return opened.value


def test_a_walk_is_played_by_touch_and_keys_with_the_tables_own_lamps_and_caption(
    open_page, server
):
    page, trio = open_page(f"{server.link()}/table", has_touch=True), Trio()
    expect(page.locator("#words")).to_contain_text("What colour")
    assert (page.locator("[id^=lamp-]").count(), page.locator("button").count()) == (70, 13)
    assert_accessible(page)
    assert page.locator("#low-window").count() == 1, "with two, WebKit draws no pieces"
    for number in range(5):
        for line in as_buttons(trio.game, right_line(trio.game)):
            trio.press(line)
            if number % 2:
                page.keyboard.press(KEYS[line])
            else:
                page.locator(f'button[data-button="{line}"]').tap()
    expect(page.locator("#caption path")).to_have_attribute("d", caption_path(trio))
    for n, colour in enumerate(c for lamps in trio.sees["lamps"].values() for c in lamps):
        expect(page.locator(f"#lamp-{49 + n}")).to_have_attribute("fill", light_of(colour))
        expect(page.locator(f"#glow-{49 + n}")).to_have_attribute("color", light_of(colour))
    expect(page.locator("#pieces [data-cell]")).to_have_attribute("data-cell", "C4")
    expect(page.locator("#lamp-23")).to_have_attribute(
        "fill", re.compile(r"rgba\(255,2\d\d,\d\d?,")
    )  # its wink
    expect(open_page(server.link()).locator("#summary")).to_contain_text("C4")


def test_the_teachers_button_needs_the_pin(console, open_page, server):
    pupils = open_page(f"{server.link()}/table")
    expect(pupils.locator("#words")).to_contain_text("Seat 1")
    pupils.get_by_role("button", name="teacher").click()
    expect(pupils.locator("#refused")).to_contain_text("signed in")
    expect(pupils.locator("#words")).not_to_contain_text("menu")
    twin_from(console).locator('#top [data-button="teacher"]').click()
    expect(pupils.locator("#words")).to_contain_text("Teacher’s menu start again")


def test_the_smallest_table_has_49_lamps_and_builds_with_four_buttons(console):
    page = twin_from(console)
    page.get_by_role("link", name="The smallest table").click()
    expect(page.locator("#advice")).to_contain_text("Step mode")
    assert (page.locator("[id^=lamp-]").count(), page.locator("button").count()) == (49, 4)
    set_lesson(console, "garden-18", "step")
    expect(page.locator("#advice")).to_be_hidden()
    page.keyboard.type("31")
    expect(page.locator("#words")).to_contain_text("Move tile B1 to C4")


@pytest.mark.parametrize("size", [(360, 640), (375, 667), (667, 375), (1024, 768), (1366, 768)])
def test_nothing_runs_off_the_side_and_every_button_is_in_sight(open_page, server, size):
    page = open_page(f"{server.link()}/table")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    lowest = page.get_by_role("button", name="teacher").bounding_box()
    assert lowest["y"] + lowest["height"] < size[1]


def test_the_pupils_page_rests_on_stop_and_keeps_earlier_results(console, open_page, server):
    set_lesson(console, "flowchart-gentle")
    page, twin = open_page(server.link()), twin_from(console)
    expect(page.locator("#board")).to_contain_text("n = n + 2")
    page.evaluate("""() => { window.seen = []; new MutationObserver(() => seen.push([
        question.innerText, choices.children.length, board.querySelector("[data-at]").dataset.at
    ])).observe(question, { childList: true }); }""")
    trio = Trio("flowchart-gentle")
    while not trio.game.interlude:
        for line in as_buttons(trio.game, right_line(trio.game)):
            trio.press(line)
            twin.keyboard.press(KEYS[line])
    expect(page.locator("#summary")).to_contain_text("Start 5. The marker is on start")
    *_, (stop, buttons, marker), _ = page.evaluate("seen")
    assert ("result is 3" in stop, buttons, marker) == (True, 0, "650,250,0")
    expect(page.locator("#board")).to_contain_text("4 gave 3")


@pytest.mark.parametrize(
    ("profile", "lamps", "buttons"), [("standard", 70, 13), ("smallest", 49, 4)]
)
def test_the_file_is_the_table_as_the_script_left_it(tmp_path, profile, lamps, buttons):
    file, options = tmp_path / "new" / "twin.svg", ["--json", "--profile", profile]
    last = views(tracetable("play", "garden-18", "--picture", file, *options, script="1 say H"))[-1]
    root = ElementTree.parse(file).getroot()
    lit = [it for it in root.iterfind(".//{*}circle") if it.get("id", "").startswith("lamp-")]
    wanted = [c for row in [*reversed(last["grid"]), *last["lamps"].values()] for c in row]
    assert [lamp.get("fill") for lamp in lit] == [*map(light_of, wanted[:lamps])]
    assert len(root.findall(".//*[@data-button]")) == buttons
    assert root.find("{*}title").text.split() == " ".join(last["caption"]).split()
    laid = root.findall(".//*[@id='pieces']/*[@data-cell='C4']")
    assert ["".join(piece.itertext()).split()[0] for piece in laid] == ["slot", "change"]


@pytest.mark.parametrize("profile", ["standard", "smallest"])
def test_in_the_file_a_lamp_and_its_glow_wink_together(tmp_path, profile):
    tracetable("play", "ant", "--picture", tmp_path / "twin.svg", "--profile", profile)
    root = ElementTree.parse(tmp_path / "twin.svg").getroot()
    lamp, glow = (root.find(f".//*[@id='{it}-24']/{{*}}animate") for it in ("lamp", "glow"))
    assert lamp.get("values") == glow.get("values")
    assert not root.findall(".//{*}filter"), "a filter is too slow for an old tablet"


def test_on_the_screen_unlit_dim_and_white_are_far_apart_and_a_lamp_glows(open_page):
    frame = [OFF] * 70
    frame[0], frame[3], frame[6] = palette.DIM, palette.WHITE, palette.BLUE
    lying = dict.fromkeys(("pieces", "card", "level", "list"), "")
    page = open_page("about:blank")
    page.set_content(
        file_of([frame], pages(caption_of(Trio().table), ENGLISH), lying, Profile(), ENGLISH)
    )
    shot = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")

    def seen(n, down=0.5):
        box = page.locator(f"#lamp-{n}").bounding_box()
        return shot.getpixel((box["x"] + box["width"] / 2, box["y"] + box["height"] * down))

    top, unlit, dim, white = map(min, (seen(24, -0.1), seen(24), seen(0), seen(3)))
    assert top + 30 < unlit < dim - 60 < white - 120
    assert seen(6) == pytest.approx(palette.BLUE, abs=2)
    assert min(seen(3, -0.1)) > top + 40


def test_a_teachers_text_stays_text_in_the_file(tmp_path):
    title = "</text><script>1</script> & {x}"
    (tmp_path / "mine.toml").write_text(f"activity = 'ant'\ntitle = '{title}'")
    tracetable("play", tmp_path / "mine.toml", "--picture", tmp_path / "twin.svg")
    assert title in "".join(ElementTree.parse(tmp_path / "twin.svg").getroot().itertext())


def test_arabic_words_stay_on_the_level_card(browser, tmp_path):
    with Server(tmp_path, "--language", "ar", command=WARM) as server, browser.new_page() as page:
        page.goto(f"{server.link()}/table")
        texts = page.locator("#level text")
        expect(texts.last).to_be_visible()
        card = page.locator("#level > rect").first.bounding_box()
        for box in (text.bounding_box() for text in texts.all()):
            assert card["x"] <= box["x"] <= card["x"] + card["width"] - box["width"]
