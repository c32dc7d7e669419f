"""The teacher's wish to pass on what each table has made, and what to ask her first."""

import asyncio
from collections import Counter
from typing import NamedTuple

from aiohttp import web

from tracetable.classroom.passing import Pile, deal, pile_of
from tracetable.classroom.room import Room
from tracetable.table.passed_on import origin_of
from tracetable.views.web.findings import from_the_journal
from tracetable.views.web.pages import ROOM, table_name
from tracetable_engine.activity import Json
from tracetable_engine.tasks.make import Make


class CannotPass(Exception):
    """Its text says why."""


class Passed(NamedTuple):
    lessons: dict[str, tuple[str, str]]  # for each table, a name and a text
    unfinished: list[str]
    doubt: str | None


def being_made(room: Room) -> str | None:
    """The Make lesson that most tables are on, have just left, or are tracing another's of."""
    names = Counter[str]()
    for table in filter(None, (station.table for station in room.in_order())):
        if origin := origin_of(table.game.lesson.id):
            names[origin.lesson] += 1
        lately = (its.game.lesson for its in (table.sitting, table.previous) if its)
        names.update(lesson.id for lesson in lately if lesson.kind == Make.kind)
    return max(names, key=names.__getitem__, default=None)


async def to_pass_on(app: web.Application, wish: Json) -> Passed:
    room, name = app[ROOM], str(wish["lesson"])
    playing = room.journal.register.playing
    pile = await from_the_journal(room, lambda db: pile_of(db, playing, name))
    texts = await asyncio.to_thread(_texts, app, pile)
    if room.journal.register.playing != playing:
        raise LookupError("another class has sat down meanwhile")
    gets, unfinished, cut_off = deal(pile, room.in_order(), to_all=bool(wish.get("to_all")))
    if not gets:
        raise CannotPass(_why_not(room, pile, unfinished))
    lessons = {number: (its.origin.name, texts[its.table]) for number, its in gets.items()}
    doubt = f"{room.history.named(cut_off)} will leave a game unfinished. You can undo this. Go on?"
    return Passed(lessons, unfinished, doubt if cut_off else None)


def _texts(app: web.Application, pile: Pile) -> dict[str, str]:
    room, language = app[ROOM], app[ROOM].language
    return {n: its.to_trace(table_name(room, n), language).text for n, its in pile.made.items()}


def _why_not(room: Room, pile: Pile, unfinished: list[str]) -> str:
    if not pile.made:
        return "No table has finished making yet. Pass on when two have."
    if len(pile.made) == 1 and unfinished:
        only = f"Only {room.history.named([*pile.made])} has finished making."
        return f"{only} Wait for another, or open “What they made” and pass on to every table."
    return "No table is ready for another: each is still busy, or has had them all."
