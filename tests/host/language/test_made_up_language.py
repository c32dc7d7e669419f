"""In a made-up language, any English that pupils still meet is text that was missed."""

import asyncio
import io
import json
import re
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import cycle
from types import SimpleNamespace

import aiohttp
import pytest
from markupsafe import Markup
from rich.console import Console

from tests.rigs.made_up import disguised, english_in, in_disguise, made_up
from tests.rigs.printing import make_box, make_pdfs
from tests.rigs.reading_pdfs import text_of
from tests.rigs.sample import FIRST, LATER, SAMPLE, by_kind
from tests.rigs.trio import LIBRARY, ROOT, Trio, lesson_named, positions
from tracetable.activities import prompts
from tracetable.activities.drawing import board
from tracetable.activities.situations import caption_of, prompt_of
from tracetable.classroom.room import Room
from tracetable.device.caption.pages import pages
from tracetable.language.language import ENGLISH
from tracetable.language.languages import Languages
from tracetable.language.messages import Message, Series, _, ngettext
from tracetable.store.journal.journal import Journal
from tracetable.store.settings import load_settings
from tracetable.table import switching
from tracetable.table.ignored import choices_of
from tracetable.views.paper.audience import Audience
from tracetable.views.script.pipe import as_words
from tracetable.views.tabletop import twin
from tracetable.views.terminal.screen import screen
from tracetable.views.web.pupils.table_page import parts_of
from tracetable.views.web.server import serving
from tracetable_engine.presses import Outcome
from tracetable_engine.program.values import COLOURS
from tracetable_hardware.panel import DARK
from tracetable_hardware.profile import Profile


class Alone(Audience):
    """With no English beside it on the role cards."""

    @property
    def pairs(self):
        return [[self.language]]


KEYS = ("Enter", "Space")
NO_STORY = re.sub("(?m)^story.*", "", lesson_named("garden-22").text)
ODD = {name: name for name in ("flowchart-doubling", "garden-three-gates", "garden-no-counter")}
ODD = {id: lesson_named(name) for id, name in (ODD | {"a goal and no story": NO_STORY}).items()}
# Each lesson's opening is drawn, and then every position with a sentence that is new to its group.
GROUPS = by_kind([*FIRST, *LATER]) | {id: [it] for id, it in ODD.items()}
PRINTED = {lesson.id: lesson for lesson in SAMPLE} | ODD


def python_in(lesson):
    """The words of a program's own code, which stays Python in every language."""
    keys = lesson.activity.write(lesson.setup)
    if "code" not in keys:
        return set()
    lines = [keys["code"], *keys.get("tray", ()), *keys.get("spare", ())]
    lines += [line for options in keys.get("changes", {}).values() for line in options]
    words = english_in(" ".join(lines))
    colours = {*COLOURS, *(colour[0].upper() for colour in COLOURS)}  # a light has the initial
    return words | colours | {"light", "x", "y"}  # as the role cards and the grid have them


def read_out(html):
    """What is seen, and what a screen reader says."""
    spoken = re.findall(
        r'(?:aria-label|alt|title|placeholder|data-(?:run|pause|again|highway|heading))="([^"]*)"',
        html,
    )
    html = re.sub("<kbd>.</kbd>", "", html)
    return " ".join([Markup(html.replace("<", " <")).striptags(), *spoken])


def on_every_view(table, language, outcome=None):
    table.languages = SimpleNamespace(get=lambda _: language)
    parts, terminal = parts_of(table), Console(file=io.StringIO(), width=200)
    terminal.print(screen(table, DARK, outcome, language))
    reading, data = json.loads(parts["reading"]), ("turn", "reading", "switches", "setting")
    page = read_out(" ".join(html for name, html in parts.items() if name not in data))
    page += " ".join(
        ["", reading["question"], reading["choice"], reading["none"], *reading["hints"]]
    )
    symbols = getattr(table.game.lesson.setup, "legend", {})  # the map's letters are the teacher's
    shown = re.sub(
        r"\b\w\b", lambda m: "" if m[0] in {*symbols, "v"} else m[0], terminal.file.getvalue()
    )
    captions = pages(caption_of(table, table.latest.ignored), language)
    page += " ".join(["", *(line for caption in captions for line in caption.lines)])
    return " ".join([page, as_words(table, outcome, language), re.sub(r"@\S*| o ", "", shown)])


def patterns(text):
    """The sentences that it is made of, and any English that is put into them as it is."""
    match text:
        case Message():
            yield text.english
            yield from patterns([*text.gaps.values()])
        case Series():
            yield from patterns(text.parts)
        case list() | tuple():
            for part in text:
                yield from patterns(part)
        case str():
            yield from english_in(text)


def patterns_at(table):
    game, caption = table.game, caption_of(table, table.latest.ignored)
    said = [caption.head, caption.body, caption.foot, caption.then, caption.news, caption.more]
    said += [prompt_of(table), prompts.summary(game), prompts.trace_so_far(game, most=1)]
    said += [prompts.label(game, choice) for choice in choices_of(game)]
    asked, missed = prompts.asked_now(table), bool(table.sitting.misses)
    # What the page's own template goes by.
    page = asked and asked.name, game.mode, missed, game.can_change, table.offers_another
    return {(table.phase, it) for it in (*patterns(said), page, bool(game.was_right))}


@pytest.mark.parametrize("group", GROUPS)
def test_no_page_terminal_or_script_has_english_on_any_screen(group):
    disguising = SimpleNamespace(
        get=cache(lambda name: (found := LIBRARY.get(name)) and in_disguise(found)),
        is_checking=LIBRARY.is_checking,
        files={},
        all=lambda: [disguising.get(lesson.id) for lesson in LIBRARY.all()],
        read=LIBRARY.read,
        leading_to=LIBRARY.leading_to,
        weeks=lambda: [replace(week, title=disguised(week.title)) for week in LIBRARY.weeks()],
    )
    met, outcomes = set(), cycle([None, *Outcome])
    for lesson in GROUPS[group]:
        for number, table in enumerate(positions(in_disguise(lesson), disguising)):
            if not (here := patterns_at(table)) <= met or number == 0:
                outcome = next(outcomes)
                assert english_in(on_every_view(table, made_up(), outcome)) <= python_in(lesson), (
                    lesson.id
                )
                met |= here


@pytest.mark.parametrize("name", PRINTED)
def test_no_sheet_for_pupils_has_english(name):
    pdfs = make_pdfs(in_disguise(PRINTED[name]), Profile(), "a4", Alone(made_up()))
    for file in pdfs.keys() - {"teacher.pdf"}:
        assert english_in(text_of(pdfs[file])) <= python_in(PRINTED[name])


@pytest.mark.parametrize("group", GROUPS)
def test_no_twin_has_english(group):
    table = Trio().table
    table.library = SimpleNamespace(get=lambda name: None)
    for lesson in GROUPS[group]:
        switching.begin(table, in_disguise(lesson), table.game.mode)
        shown = read_out(twin.picture(table, Profile(), made_up()))
        assert english_in(shown) <= python_in(lesson), lesson.id


def test_the_box_and_its_cards_have_no_english():
    lessons = [in_disguise(lesson) for lesson in LIBRARY.all()]
    library = SimpleNamespace(all=lambda: lessons, built_in=lambda: lessons, get=lambda name: None)
    files = make_box(library, Profile(), "a4", Alone(made_up()))
    for name in ("pieces.pdf", "cards.pdf"):
        assert english_in(text_of(files[name])) == set()


def test_no_door_that_pupils_come_to_has_english(data):
    async def visit(room):
        async with (
            serving(room, None, 0, share=False) as site,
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
                await client.post("/", headers=origin),
            ]
            assert {reply.status for reply in replies} == {200, 403, 404, 405, 429}
            return [
                re.sub("(?s)<header class=.bar.*</header>", "", await r.text()) for r in replies
            ]

    with closing(Journal(data)) as journal:
        room = Room(LIBRARY, journal, load_settings(data))
        room.languages = Languages(made_up().files[0].parents[1], "uk")
        room.add_table("1", "virtual")
        doors = asyncio.run(visit(room))
    assert english_in(read_out(" ".join(doors))) == set()
    assert 'lang="uk"' in doors[0]


@pytest.mark.parametrize("script", ["table", "live", "motion", "highway", "twin", "voice"])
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
    said = made_up().say(_("Next comes: {title}", title="yes {title}"))
    assert said == f"{disguised('Next comes')}: yes {{title}}"


def test_one_process_serves_two_languages_at_once():
    table = Trio().table
    first, _, again = (on_every_view(table, language) for language in (ENGLISH, made_up(), ENGLISH))
    assert first == again and "square" in english_in(first)
