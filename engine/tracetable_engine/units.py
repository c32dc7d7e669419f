"""A unit of the course: its weeks, each with a plan that names its lessons."""

from dataclasses import dataclass
from typing import NamedTuple

from tracetable_engine.lesson import Lesson
from tracetable_engine.modes import Mode
from tracetable_engine.reading.section import Section, open_document


class WeekOpening(NamedTuple):
    """How a week begins: with the whole class, at the whiteboard."""

    lesson: str
    say: tuple[str, ...]


class Easier(NamedTuple):
    lesson: str
    say: str


class Ticket(NamedTuple):
    """An exit ticket. Each child traces part of a variant of `lesson`, and answers one question."""

    lesson: str
    ask: str
    answer: str


@dataclass(frozen=True)
class Week:
    unit: int
    number: int
    title: str
    aim: str
    opening: WeekOpening
    lessons: tuple[str, ...]  # the tables', in order
    early: str
    easier: Easier
    closing: tuple[str, ...]
    ticket: Ticket
    step_by_step: tuple[str, ...] = ()  # those of its lessons that are played in Predict mode

    @property
    def id(self) -> str:
        return f"{self.unit}.{self.number}"

    @property
    def name(self) -> str:
        return f"Unit {self.unit}, week {self.number}: {self.title}"

    @property
    def route(self) -> tuple[str, ...]:
        """The names of the lessons that a table goes through by itself."""
        return (*self.lessons, self.early)

    @property
    def at_the_tables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.route, self.easier.lesson]))

    def mode_of(self, lesson: Lesson) -> Mode:
        """Return the mode that this week plays a lesson in, unless the teacher picks one."""
        return Mode.PREDICT if lesson.id in self.step_by_step else lesson.usual_mode

    @property
    def every_lesson(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.at_the_tables, self.opening.lesson, self.ticket.lesson]))


@dataclass(frozen=True)
class Unit:
    number: int
    title: str
    ages: str
    weeks: tuple[Week, ...]


def read_unit(text: str, number: int, source: str) -> Unit:
    """Read a unit. Raises Refused, naming `source`, with all of its faults."""
    file = open_document(text, source)
    _need(file, "a unit", title="its name", ages="whom it is for", weeks="each under [[weeks]]")
    weeks = (_week(section, number, n) for n, section in enumerate(file.sections("weeks"), 1))
    unit = Unit(number, file.text("title"), file.text("ages"), tuple(weeks))
    file.finish()
    return unit


def _week(week: Section, unit: int, number: int) -> Week:
    _need(week, "a week", title="its name", aim="what it teaches", closing="questions to talk over")
    _need(week, "a week", lessons="the tables' lessons", early="one for those who finish early")
    opening, easier, ticket = map(week.section, ("opening", "easier", "ticket"))
    _need(opening, '"opening"', lesson="the one on the whiteboard", say="the teacher's steps")
    _need(easier, '"easier"', lesson="the easier way in", say="how to use it")
    _need(ticket, '"ticket"', lesson="the one to trace", ask="a question", answer="its key")
    return Week(
        unit,
        number,
        week.text("title"),
        week.text("aim"),
        WeekOpening(opening.text("lesson"), opening.texts("say")),
        week.texts("lessons"),
        week.text("early"),
        Easier(easier.text("lesson"), easier.text("say")),
        week.texts("closing"),
        Ticket(ticket.text("lesson"), ticket.text("ask"), ticket.text("answer")),
        week.texts("step_by_step"),
    )


def _need(section: Section, owner: str, **meanings: str) -> None:
    for key, meaning in meanings.items():
        section.need(key, owner, meaning)
