"""A week's exit tickets: one for each seat, so that no child's neighbour has the same answers."""

from itertools import cycle
from typing import NamedTuple

from tracetable.activities.drawing import board
from tracetable.activities.folders import presentation_of
from tracetable.activities.prompts import first_rule, words_of
from tracetable.language.language import ENGLISH, Language
from tracetable.language.messages import Text, _, quote
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.plain import plain
from tracetable_engine.activity import Json
from tracetable_engine.demonstration import right_answers
from tracetable_engine.game import ALL_SEATS
from tracetable_engine.lesson import Lesson
from tracetable_engine.units import Week
from tracetable_engine.variants import has_variants, variant

LINES = 6  # of the trace, from its beginning. The first is filled in, to show how
VARIANTS_TRIED = 20


class Trace(NamedTuple):
    headings: list[Text]
    rows: list[list[Text]]

    @property
    def variety(self) -> int:
        """It is higher if a test is answered both ways, as it is when a loop goes round."""
        return len({cell for row in self.in_english().rows for cell in row if str(cell).isalpha()})

    def in_english(self) -> "Trace":
        headings, *rows = ([*map(ENGLISH.say, row)] for row in [self.headings, *self.rows])
        return Trace([*headings], [[*row] for row in rows])


def tickets(week: Week, lesson: Lesson, language: Language) -> list[Json]:
    seated = zip(ALL_SEATS, cycle(with_other_answers(lesson)))
    return [_ticket(week, seat, varied, language) for seat, varied in seated]


def with_other_answers(lesson: Lesson) -> list[Lesson]:
    """Variants that part from the lesson, and from each other, within a ticket's few lines."""
    found, seen = list[Lesson](), [_trace(lesson)]
    for number in range(1, VARIANTS_TRIED + 1) if has_variants(lesson) else ():
        if (trace := _trace(varied := variant(lesson, number))) not in seen:
            found.append(varied)
            seen.append(trace)
    found.sort(key=lambda varied: -_trace(varied).variety)
    return [*found, lesson][: len(ALL_SEATS)]  # itself, as the last resort


def _trace(lesson: Lesson) -> Trace:
    """As the pupils' page writes it, with only the lines that are steps."""
    answers = [(asked, said) for _state, asked, said in right_answers(lesson)]
    headings, rows = words_of(lesson).trace(lesson.setup, answers)
    return Trace(headings, [row for row in rows if row[0]][:LINES])


def _ticket(week: Week, seat: int, lesson: Lesson, language: Language) -> Json:
    sheet, state = presentation_of(lesson).sheet(lesson.setup), lesson.activity.start(lesson.setup)
    trace = _trace(lesson)
    title = _("Exit ticket: week {week}, seat {seat}", week=week.number, seat=seat)
    return {
        "seat": seat,
        "title": title,
        "name": _("Name:"),
        "board": board(language, lesson, state, paper=True, ticket=True),
        "rule": first_rule(lesson),
        "start": sheet.ticket_start or sheet.start,
        "how": _("Work alone, and stop when the table below is full."),
        "columns": trace.headings,
        "example": trace.rows[0],
        "ask": quote(week.ticket.ask),
        "key": plain(trace.in_english()._asdict(), Audience()),  # the teacher's
    }
