"""A week's exit tickets: one for each seat, so that no child's neighbour has the same answers."""

from itertools import cycle

from tracetable.activities.common.drawing import board
from tracetable.activities.common.telling import first_rule
from tracetable.activities.folders import presentation_of
from tracetable.language.language import Language
from tracetable.language.messages import _, pgettext, quote
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.plain import plain
from tracetable_engine.activity import Json
from tracetable_engine.game import ALL_SEATS
from tracetable_engine.lesson import Lesson
from tracetable_engine.units import Week
from tracetable_engine.variants import has_variants, variant

LINES = 5  # of the trace, from its beginning
VARIANTS_TRIED = 20


def tickets(week: Week, lesson: Lesson, language: Language) -> list[Json]:
    seated = zip(ALL_SEATS, cycle(with_other_answers(lesson)))
    return [_ticket(week, seat, its, language) for seat, its in seated]


def with_other_answers(lesson: Lesson) -> list[Lesson]:
    """Variants that part from the lesson, and from each other, within a ticket's few lines."""
    found, seen = list[Lesson](), [_key(lesson)]
    for number in range(1, VARIANTS_TRIED + 1) if has_variants(lesson) else ():
        if (key := _key(its := variant(lesson, number))) not in seen:
            found.append(its)
            seen.append(key)
        if len(found) == len(ALL_SEATS):
            return found
    return [*found, lesson]  # as the last resort


def _key(lesson: Lesson) -> Json:
    key = presentation_of(lesson).key(lesson)
    return {"headings": key.headings, "rows": key.rows[:LINES]}


def _ticket(week: Week, seat: int, lesson: Lesson, language: Language) -> Json:
    sheet, state = presentation_of(lesson).sheet(lesson.setup), lesson.activity.start(lesson.setup)
    title = _("Exit ticket: week {week}, seat {seat}", week=week.number, seat=seat)
    return {
        "seat": seat,
        "title": title,
        "name": _("Name:"),
        "board": board(language, lesson, state, paper=True, ticket=True),
        "rule": first_rule(lesson),
        "start": sheet.ticket_start or sheet.start,
        "how": _("Work alone, and stop when the table below is full."),
        "columns": [pgettext("a column of the trace", "step"), *sheet.columns],
        "ask": quote(week.ticket.ask),
        "key": plain(_key(lesson), Audience()),  # the teacher's
    }
