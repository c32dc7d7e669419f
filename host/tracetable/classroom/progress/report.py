"""A class's report as plain data: what `report --json` prints, and every other view shows."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from tracetable.activities.common.presentation import Concept
from tracetable.activities.folders import presentation_of
from tracetable.classroom.progress.advice import teach_next, within_reach
from tracetable.classroom.progress.tries import Play, Tally, Try, plays_of
from tracetable.language.language import ENGLISH
from tracetable.store.journal.register import Class
from tracetable.store.library import Library
from tracetable.store.settings import Settings
from tracetable_engine.activity import Json

Key = TypeVar("Key")
HARDEST = 5
DOUBT = 4  # right answers that are imagined, so that 1 wrong of 1 does not outrank 7 of 10
BEGUN, UNCHECKED, DONE = "begun", "done, not checked", "done"


def report_on(db: sqlite3.Connection, class_: Class, settings: Settings) -> Json:
    plays, damaged = plays_of(db, class_.id)
    by_table = _grouped(plays, lambda play: play.desk)
    desks = sorted(by_table, key=int)
    names = _told_apart({desk: settings.name_of(desk) for desk in desks})
    advice = teach_next(plays, within_reach(plays, Library()), names.__getitem__)
    return {
        "class": {"number": class_.number, "name": class_.name},
        **_figures(plays),
        "tables": [
            {
                "table": names[desk] if desk in settings.names else desk,
                "table_number": int(desk),
                "name": names[desk],
                **_figures(by_table[desk]),
                "lessons": _lessons_done(by_table[desk]),
                "guessed_games": len({play.game for play in by_table[desk] if play.was_guessed}),
            }
            for desk in desks
        ],
        "lessons": _titles(plays),
        "visits": [
            {"visit": visit, "tables": len({play.desk for play in in_it}), **_figures(in_it)}
            for visit, in_it in _grouped(plays, lambda play: play.visit).items()
        ],
        "hardest": _hardest(plays),
        "teach_next": [{"lesson": it.id, "title": it.title, "reason": why} for it, why in advice],
        "damaged": damaged,
    }


def _grouped(plays: Iterable[Play], key: Callable[[Play], Key]) -> dict[Key, list[Play]]:
    groups = defaultdict[Key, list[Play]](list)
    for play in plays:
        groups[key(play)].append(play)
    return groups


def _told_apart(names: dict[str, str]) -> dict[str, str]:
    times = Counter(name.casefold() for name in names.values())
    return {
        desk: f"{name} ({desk})" if times[name.casefold()] > 1 else name
        for desk, name in names.items()
    }


def _figures(plays: list[Play]) -> Json:
    tries = [try_ for play in plays for try_ in play.tries]
    tallies = {c.value: Tally.of(try_ for try_ in tries if try_.concept is c) for c in Concept}
    return {
        **Tally.of(tries)._asdict(),
        "not_checked": sum(play.answers for play in plays if not play.is_checked),
        "concepts": {name: tally._asdict() for name, tally in tallies.items() if tally.asked},
    }


def _listed_as(play: Play) -> str:
    """All that were passed on from one Make lesson are listed as one."""
    origin = play.lesson.made_by
    return f"{origin.lesson}@" if origin else play.lesson.id


def _titles(plays: list[Play]) -> dict[str, str]:
    titles = {}
    for play in plays:
        titles[_listed_as(play)] = play.lesson.title
        if origin := play.lesson.made_by:
            titles[_listed_as(play)] = f"{titles.get(origin.lesson, origin.lesson)}, passed on"
    return titles


def _lessons_done(plays: list[Play]) -> dict[str, str]:
    """The furthest that any game of each got."""
    return {
        _listed_as(play): (DONE if play.is_checked else UNCHECKED) if play.is_done else BEGUN
        for play in sorted(plays, key=lambda play: (play.is_done, play.is_checked))
    }


def _hardest(plays: list[Play]) -> list[Json]:
    """A game that was guessed says nothing of which questions are hard, and nor does a program
    that only one trio had.
    """
    tries = defaultdict[tuple[str, str, int, str, str], list[Try]](list)
    for play in (play for play in plays if not (play.was_guessed or play.lesson.made_by)):
        lesson, words = play.lesson, presentation_of(play.lesson).words
        for try_ in (try_ for try_ in play.tries if try_.question.draft in (None, lesson.setup)):
            asked = ENGLISH.say(words.asking(try_.question))
            tries[lesson.id, lesson.title, try_.question.number, asked, try_.concept].append(try_)
    tallies = {question: Tally.of(at_it) for question, at_it in tries.items()}
    missed = [question for question, tally in tallies.items() if tally.share < 1]
    missed.sort(key=lambda q: (tallies[q].right_first_time + DOUBT) / (tallies[q].asked + DOUBT))
    keys = "lesson", "title", "step", "question", "concept"
    return [dict(zip(keys, q, strict=True)) | tallies[q]._asdict() for q in missed[:HARDEST]]
