"""What goes in a unit's PDF: each week's plan and tickets, and all that its lessons print."""

from string import ascii_uppercase

from tracetable.activities.prompts import title_of
from tracetable.language.language import Language
from tracetable.language.messages import _
from tracetable.store.library import PRACTICE, Library
from tracetable.views.paper import contents, on_the_table
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.plain import plain
from tracetable.views.paper.tickets import tickets
from tracetable.views.tabletop import prints
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson
from tracetable_engine.modes import Mode
from tracetable_engine.units import Unit, Week
from tracetable_hardware.profile import Profile


def whole_unit(unit: Unit, library: Library, profile: Profile, audience: Audience) -> Json:
    """Return the data for a unit's PDF.

    A lesson that several weeks use is printed once. The teacher's pages are in English.
    """
    language, teacher = audience.language, Audience(large=audience.large)
    at_the_tables = _each_once([name for week in unit.weeks for name in week.at_the_tables])
    every_name = _each_once([name for week in unit.weeks for name in week.every_lesson])
    laid = [library.find(name) for name in _each_once([PRACTICE, *at_the_tables])]
    return on_the_table.pieces(library, profile, language) | {
        "title": f"Unit {unit.number}: {unit.title}",
        "box": on_the_table.BOX,
        "number": unit.number,
        "ages": unit.ages,
        "weeks": [_week(week, library, language) for week in unit.weeks],
        "keys": {name: plain(_key(library.find(name)), teacher) for name in every_name},
        "sheets": {name: _sheets(library.find(name), audience) for name in at_the_tables},
        "overlays": on_the_table.overlays_for(laid, profile, language),
        "cards": _cards(unit, laid, profile, audience),
    }


def _cards(unit: Unit, lessons: list[Lesson], profile: Profile, audience: Audience) -> Json:
    """Return a unit's cards.

    Question cards look alike, so each has a name, such as 1C, which the level cards give.
    """
    cards = on_the_table.cards_for([(lesson, None) for lesson in lessons], profile, audience)
    language = audience.language
    lettered = zip(cards["cards"], ascii_uppercase, strict=False)
    names = {svg: f"{unit.number}{letter}" for (svg, _words), letter in lettered}
    for lesson, level in zip(lessons, cards["levels"], strict=True):
        if name := names.get(prints.alone(language, prints.question_card(language, lesson))):
            level["next"] = _("Use question card {name}.", name=name)
    return cards | {"cards": [(svg, names[svg], words) for svg, words in cards["cards"]]}


def _each_once(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _key(lesson: Lesson) -> Json:
    return contents.for_the_teacher(lesson) | {"title": lesson.title}


def _sheets(lesson: Lesson, audience: Audience) -> Json:
    return contents.for_pupils(lesson, audience) | {"title": title_of(lesson)}


def _week(week: Week, library: Library, language: Language) -> Json:
    return {
        "number": week.number,
        "title": week.title,
        "aim": week.aim,
        "opening": week.opening._asdict(),
        "lessons": week.lessons,
        "step_by_step": [
            name for name in week.at_the_tables if week.mode_of(library.find(name)) != Mode.THINK
        ],
        "early": week.early,
        "easier": week.easier._asdict(),
        "closing": week.closing,
        "ticket": week.ticket._asdict(),
        "tickets": tickets(week, library.find(week.ticket.lesson), language),
        "every_lesson": week.every_lesson,
        "at_the_tables": week.at_the_tables,
    }
