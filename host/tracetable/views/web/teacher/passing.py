"""Works out the lessons that Pass on gives to the tables."""

import asyncio
from typing import NamedTuple

from tracetable.classroom.passing import Pile, deal, pile_of
from tracetable.classroom.room import Room
from tracetable.views.web.shared.pages import table_name
from tracetable.views.web.teacher.findings import from_the_journal
from tracetable_engine.lesson import Lesson


class CannotPass(Exception):
    """Its text says why."""


class Passed(NamedTuple):
    lessons: dict[str, Lesson]  # by the table that is to trace it
    unfinished: list[str]
    cut_off: list[str]  # those that get one, though they are in the middle of a game


async def to_pass_on(room: Room, name: str, *, to_all: bool) -> Passed:
    playing = room.journal.register.playing
    pile = await from_the_journal(room, lambda db: pile_of(db, playing, name))
    programs = await asyncio.to_thread(_programs, room, pile)
    if room.journal.register.playing != playing:
        raise CannotPass("Another class has sat down meanwhile.")
    made, gets, unfinished, cut_off = deal(pile, room.in_order(), to_all=to_all)
    if not gets:
        raise CannotPass(_why_not(room, [*made], unfinished))
    lessons = {number: programs[theirs.table] for number, theirs in gets.items()}
    return Passed(lessons, unfinished, cut_off)


def _programs(room: Room, pile: Pile) -> dict[str, Lesson]:
    return {n: made.to_trace(table_name(room, n), room.language) for n, made in pile.made.items()}


def _why_not(room: Room, finished: list[str], unfinished: list[str]) -> str:
    if not finished:
        return "No table has finished making yet. Pass on when two have."
    if len(finished) == 1 and unfinished:
        only = f"Only {room.history.named(finished)} has finished making."
        return f"{only} Wait for another, or open “What they made” and pass on to every table."
    return "No table is ready for another: each is still busy, or has had them all."
