"""Every different screen of the pupils' page, and a script that finds what is out of view."""

import re
from functools import cache

from tests.rigs.sample import SAMPLE
from tests.rigs.trio import LIBRARY, Trio, detached_copy, positions
from tracetable.activities import prompts
from tracetable.activities.situations import prompt_of
from tracetable.language.language import ENGLISH
from tracetable.table.ignored import choices_of
from tracetable.views.web.pupils.table_page import parts_of

UPRIGHT = [(360, 640), (600, 960), (768, 1024)]
SCREENS = [*UPRIGHT, *((height, width) for width, height in UPRIGHT), (1366, 650)]

# Shows each screenful in turn. A phone may scroll to the rule and the hints, and nothing else may,
# but for the lines of another team's trace, within their box, on a screen smaller than an iPad's.
OUT_OF_VIEW = """async (json) => {
    const { show } = await import("/static/shared/live.js");
    const isAPhone = Math.min(innerWidth, innerHeight) < 600;
    const wanted = "#board, #seats li, #question > *, #choices button, #buttons button";
    const isASmallScreen = Math.min(innerWidth, innerHeight) < 768;
    const faults = [];
    for (const parts of JSON.parse(json)) {
        show(parts);
        for (const it of document.querySelectorAll(isAPhone ? wanted : `${wanted}, summary`)) {
            const { width, height } = it.getBoundingClientRect();
            const box = (isASmallScreen && it.closest(".lines")) || it;
            const { left, top, right, bottom } = box.getBoundingClientRect();
            const edge = it.closest(".lines")?.getBoundingClientRect().bottom ?? bottom;
            const least = it.id === "board" ? 180 : it.matches("button") ? 44 : 0;
            const spills = it.matches("button, li, .detail")
                && (it.scrollWidth > it.clientWidth + 6 || it.scrollHeight > it.clientHeight + 1);
            const isOff = Math.min(left, top, innerWidth - right, innerHeight - bottom) < 0;
            if (isOff || bottom > edge + 1 || spills || Math.min(width, height) < least - 0.5)
                faults.push(`${innerWidth} wide, ${parts.lesson}: ${it.id || it.innerText}`);
        }
    }
    return [...new Set(faults)];
}"""

# What is off the screen or spills, as the page now stands. Another team's lines may scroll in their
# box, and so may the answers in large print on a phone. The one that is lit may not be out of view.
OFF_THE_SCREEN = """() => {
    const isLarge = Boolean(document.querySelector("[href$='large.css']"));
    const scrolls = isLarge && Math.min(innerWidth, innerHeight) < 600 ? "button" : ".lines button";
    const wanted = "#board, #question h2, #choices button, #aloud, #buttons button";
    return [...document.querySelectorAll(wanted)].filter((it) => {
        const mayScroll = it.matches(`#choices ${scrolls}:not(.chosen)`);
        const box = mayScroll ? it.closest(isLarge ? "#choices" : ".lines") : it;
        const { left, top, right, bottom } = box.getBoundingClientRect();
        const edge = it.closest("#choices")?.getBoundingClientRect().bottom ?? innerHeight;
        const end = mayScroll ? top + 44 : bottom;
        const room = Math.min(left, top, innerWidth - right, innerHeight - end, edge - end);
        return room < -1 || (it.matches("button") && it.scrollWidth > it.clientWidth + 6);
    }).map((it) => `${innerWidth}x${innerHeight}, ${lesson.textContent}: ${it.id || it.innerText}`);
}"""


def _tables():
    for lesson in LIBRARY.all():
        yield from positions(lesson)
    for seats in [(1,), (1, 3)]:
        trio = Trio(seats=seats)
        yield trio.table
        yield trio.play_until(phase="swap").table


def _shape(table):
    game, question = table.game, prompts.asked_now(table)
    said = [*prompt_of(table), *(prompts.label(game, it) for it in choices_of(game))]
    words = sorted(re.sub(r"[A-G]?\d", "0", ENGLISH.say(it)) for it in said)
    return game.seats, bool(question and table.sitting.misses), *words


@cache
def _different_tables():
    """One of each that differs by more than numbers, squares and seats.

    A lesson outside the sample gives its opening, and the screens that no earlier lesson has had.
    """
    found, met = {}, set()
    sampled = {lesson.id for lesson in SAMPLE} | {"flowchart-doubling"}  # it has 21 answers
    for table in _tables():
        name, shape = table.game.lesson.id, _shape(table)
        is_wanted = name in sampled or not {name, shape} <= met
        if is_wanted and (name, shape) not in found:
            found[name, shape] = detached_copy(table)
        met |= {name, shape}
    return list(found.values())


def _screenful(table):
    """The drawing takes what room is left, and the trace comes last, so neither moves the rest."""
    return parts_of(table) | {"board": "", "trace": "", "failed": ""}


def every_screenful():
    return [_screenful(table) for table in _different_tables()]


def fullest_screenfuls(needs):
    """With these needs, the wordiest screen of each kind, and each sampled puzzle's opening."""
    fullest, openings = {}, {}
    for table in sorted(_different_tables(), key=lambda table: len(str(_shape(table)))):
        lesson, question = table.game.lesson, prompts.asked_now(table)
        fullest[lesson.traced.name, table.phase, question and question.name] = table
        if lesson in SAMPLE and lesson.solver and not table.sitting.events and question:
            openings[lesson.id] = table
    tables = [detached_copy(table) for table in (*fullest.values(), *openings.values())]
    for table in tables:
        table.set_needs(needs)
    return [_screenful(table) for table in tables]
