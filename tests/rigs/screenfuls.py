"""Every different screen of the pupils' page, and a script that finds what is out of view."""

import re
from functools import cache

from tests.rigs.sample import SAMPLE
from tests.rigs.trio import LIBRARY, Trio, positions
from tracetable.activities import prompts
from tracetable.activities.situations import prompt_of
from tracetable.language.language import ENGLISH
from tracetable.table.ignored import choices_of
from tracetable.views.web.pupils.table_page import parts_of

UPRIGHT = [(360, 640), (600, 960), (768, 1024)]
SCREENS = [*UPRIGHT, *((height, width) for width, height in UPRIGHT), (1366, 650)]

# Shows each screenful in turn. A phone may scroll to the rule and the hints, and nothing else may,
# but for the lines of another team's trace, within their box, on a screen smaller than an iPad's.
OUT_OF_VIEW = """async (screenfuls) => {
    const { show } = await import("/static/shared/live.js");
    const isAPhone = Math.min(innerWidth, innerHeight) < 600;
    const wanted = "#board, #seats li, #question > *, #choices button, #buttons button";
    const isASmallScreen = Math.min(innerWidth, innerHeight) < 768;
    const faults = [];
    for (const parts of screenfuls) {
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
def screenfuls():
    """One of each that differs by more than numbers, squares and seats, with no drawing or trace.

    The drawing takes what room is left, and the trace comes last, so neither moves the rest.
    A lesson outside the sample gives its opening, and the screens that no earlier lesson has had.
    """
    found, met = {}, set()
    sampled = {lesson.id for lesson in SAMPLE} | {"flowchart-doubling"}  # it has 21 answers
    for table in _tables():
        name, shape = table.game.lesson.id, _shape(table)
        is_wanted = name in sampled or not {name, shape} <= met
        if is_wanted and (name, shape) not in found:
            found[name, shape] = parts_of(table) | {"board": "", "trace": "", "failed": ""}
        met |= {name, shape}
    return list(found.values())
