"""In a made-up language, any English that pupils still meet is text that was missed."""

import asyncio
import io
import re
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import aiohttp
import pdfplumber
import pytest
from markupsafe import Markup
from rich.console import Console

from tests.rigs.made_up import disguised, english_in, in_disguise, made_up
from tests.rigs.trio import LIBRARY, ROOT, Trio, lesson_named, positions
from tracetable.activities.common.drawing import board
from tracetable.classroom.room import Room
from tracetable.device.caption.content import caption_of
from tracetable.device.caption.pages import pages
from tracetable.language.language import ENGLISH
from tracetable.language.messages import _, ngettext
from tracetable.store.journal.journal import Journal
from tracetable.store.settings import load_settings
from tracetable.views.paper.pdf import make_box, make_pdfs
from tracetable.views.script.pipe import as_words
from tracetable.views.tabletop import twin
from tracetable.views.terminal.screen import screen
from tracetable.views.web.server import serving
from tracetable.views.web.table_page import parts_of
from tracetable_engine.presses import Outcome
from tracetable_hardware.panel import DARK
from tracetable_hardware.profile import Profile

KEYS = ("Enter", "Space")
NO_STORY = re.sub("(?m)^story.*", "", lesson_named("garden-22").text)
LESSONS = [*(lesson.id for lesson in LIBRARY.all()), "flowchart-doubling", "garden-three-gates"]
LESSONS += ["garden-no-counter", pytest.param(NO_STORY, id="a goal and no story")]


def read_out(html):
    """What is seen, and what a screen reader says."""
    spoken = re.findall(
        r'(?:aria-label|alt|title|placeholder|data-(?:run|pause|again|highway))="([^"]*)"', html
    )
    html = re.sub("<kbd>.</kbd>", "", html)
    return " ".join([Markup(html.replace("<", " <")).striptags(), *spoken])


def on_every_view(table, language, outcome=None):
    parts, terminal = parts_of(table, language), Console(file=io.StringIO(), width=200)
    terminal.print(screen(table, DARK, outcome, language))
    page = read_out(" ".join(html for name, html in parts.items() if name != "turn"))
    symbols = getattr(table.game.lesson.setup, "legend", {})  # the map's letters are the teacher's
    shown = re.sub(
        r"\b\w\b", lambda m: "" if m[0] in {*symbols, "v"} else m[0], terminal.file.getvalue()
    )
    captions = pages(caption_of(table, table.latest.ignored), language)
    page += " ".join(["", *(line for its in captions for line in its.lines)])
    return " ".join([page, as_words(table, outcome, language), re.sub(r"@\S*| o ", "", shown)])


@pytest.mark.parametrize("name", LESSONS)
def test_no_page_terminal_or_script_has_english_at_any_position(name):
    disguising = SimpleNamespace(
        get=lambda name: (found := LIBRARY.get(name)) and in_disguise(found),
        is_checking=LIBRARY.is_checking,
        at_hand=lambda: [in_disguise(LIBRARY.first())],
        newer=lambda: list(map(in_disguise, LIBRARY.newer())),
        weeks=lambda: [replace(week, title=disguised(week.title)) for week in LIBRARY.weeks()],
    )
    for number, table in enumerate(positions(in_disguise(lesson_named(name)), disguising)):
        outcome = [None, *Outcome][number % 4]
        assert english_in(on_every_view(table, made_up(), outcome)) == set()


@pytest.mark.parametrize("name", LESSONS)
def test_no_sheet_for_pupils_has_english(name):
    pdfs = make_pdfs(in_disguise(lesson_named(name)), Profile(), "a4", made_up())
    for file in pdfs.keys() - {"teacher.pdf"}:
        sheets = pdfplumber.open(io.BytesIO(pdfs[file])).pages
        assert english_in(" ".join(page.extract_text() for page in sheets)) == set()


@pytest.mark.parametrize("name", LESSONS)
def test_no_twin_has_english(name):
    table = Trio(name).table
    table.library = SimpleNamespace(get=lambda name: None)
    table.begin(in_disguise(table.game.lesson), table.game.mode)
    assert english_in(read_out(twin.picture(table, Profile(), made_up()))) == set()


def test_the_box_and_its_cards_have_no_english():
    lessons = [in_disguise(lesson) for lesson in LIBRARY.all()]
    library = SimpleNamespace(all=lambda: lessons, built_in=lambda: lessons, get=lambda name: None)
    files = make_box(library, Profile(), "a4", made_up())
    for name in ("pieces.pdf", "cards.pdf"):
        sheets = pdfplumber.open(io.BytesIO(files[name])).pages
        assert english_in(" ".join(page.extract_text() for page in sheets)) == set()


def test_no_door_that_pupils_come_to_has_english(data):
    async def visit(room):
        async with (
            serving(room, None, 0, made_up(), share=False) as site,
            aiohttp.ClientSession(
                site.address, cookie_jar=aiohttp.CookieJar(unsafe=True)
            ) as client,
        ):
            pin, origin = {"pin": room.settings.pin}, {"Origin": site.address}
            await client.post("/sign-in", data=pin, headers=origin)
            paths = [
                "/",
                f"/t/{room.settings.codes['1']}",
                "/nowhere",
                "/t/NO/ne",
                "/join",
                "/teacher/highway",
                "/teacher/table/1",
                "/teacher/table/1?size=smallest",
                *["/t/NO"] * 22,
            ]
            replies = [await client.get(path) for path in paths]
            replies += [
                await client.get("/", headers={"Host": "a.example"}),
                await client.post("/"),
            ]
            assert {reply.status for reply in replies} == {200, 403, 404, 405, 429}
            return [
                re.sub("(?s)<header class=.bar.*</header>", "", await r.text()) for r in replies
            ]

    with closing(Journal(data)) as journal:
        room = Room(LIBRARY, journal, load_settings(data))
        room.add_table("1", "virtual")
        doors = asyncio.run(visit(room))
    assert english_in(read_out(" ".join(doors))) == set()
    assert 'lang="uk"' in doors[0]


@pytest.mark.parametrize("script", ["table", "live", "motion", "highway", "twin"])
def test_the_pupils_scripts_hold_no_sentences(script):
    (file,) = ROOT.glob(f"host/**/{script}.js")
    code = re.sub(r"(?s)/\*.*?\*/|(?<!:)//[^\n]*", "", file.read_text(encoding="utf-8"))
    texts = re.findall(r'["`]([^"`\n]*)["`]', code)
    assert texts and [t for t in texts if re.match(r"[A-Z][a-z]+\b", t) and t not in KEYS] == []


def test_a_black_squares_initial_is_not_the_columns():
    lesson = lesson_named("ant-shadows")
    assert board(made_up(), lesson, lesson.activity.start(lesson.setup)).count(">B<") == 1


def test_plurals_follow_the_language():
    laps = [ngettext("{count} lap", "{count} laps", count) for count in (1, 3, 5, 21)]
    assert [ENGLISH.say(it) for it in laps] == ["1 lap", "3 laps", "5 laps", "21 laps"]
    assert [made_up().say(it).count("ъ") for it in laps] == [0, 1, 2, 0]


def test_a_teachers_words_are_neither_translated_nor_filled_in():
    said = made_up().say(_("Next comes: {title}.", title="yes {title}"))
    assert said == f"{disguised('Next comes')}: yes {{title}}."


def test_one_process_serves_two_languages_at_once():
    table = Trio().table
    first, _, again = (on_every_view(table, its) for its in (ENGLISH, made_up(), ENGLISH))
    assert first == again and "square" in english_in(first)
