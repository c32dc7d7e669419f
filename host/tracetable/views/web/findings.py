"""The teacher's pages that read the journal: one trio's steps, and the class's slips."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from aiohttp import web

from tracetable.classroom import review
from tracetable.classroom.review import moments
from tracetable.classroom.room import Room
from tracetable.store.journal.records import UNREADABLE, load_sitting
from tracetable.views.web.pages import ROOM, page

Found = TypeVar("Found")
routes = web.RouteTableDef()


async def _read(room: Room, look: Callable[[sqlite3.Connection], Found]) -> Found:
    def read() -> Found:
        room.journal.writer.saved().result()
        with room.journal.reading() as db:
            return look(db)

    with suppress(sqlite3.Error):  # damage is mended once it has been met, so try twice
        return await asyncio.to_thread(read)
    try:
        return await asyncio.to_thread(read)
    except UNREADABLE as error:
        text = f"That part of the journal cannot be read ({error}). Play is not affected."
        raise web.HTTPServiceUnavailable(text=text) from None


@routes.get("/teacher/steps/{number}")
async def steps(request: web.Request) -> web.Response:
    room, number = request.app[ROOM], request.match_info["number"]
    games = await _read(room, lambda db: review.games_of(db, number))
    this_class = (its.id for its in games if its.class_number == room.journal.register.playing)
    game = request.query.get("game") or next(this_class, None)
    sitting = await _read(room, lambda db: load_sitting(db, number, game))
    answers = moments(sitting) if sitting else []
    first_wrong = next((n for n, moment in enumerate(answers) if moment.went_wrong), None)
    asked = request.query.get("at", "")[:6]
    at = min(int(asked) if asked.isdecimal() else first_wrong or 0, len(answers) - 1)
    return page(
        "steps.html",
        name=room.settings.name_of(number),
        games=games,
        game_id=game,
        answers=answers,
        at=at,
        first_wrong=first_wrong,
    )


@routes.get("/teacher/slips")
async def slips(request: web.Request) -> web.Response:
    room = request.app[ROOM]
    common = await _read(room, lambda db: review.common_slips(db, room.journal.register.playing))
    return page("slips.html", common=common)
