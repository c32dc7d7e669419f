"""The teacher's pages that read the journal: one trio's steps, the class's slips, the CSV."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from aiohttp import web

from tracetable.classroom import reports
from tracetable.classroom.review import moments
from tracetable.classroom.room import Room
from tracetable.machine.commands import started
from tracetable.store.journal.records import UNREADABLE, load_sitting
from tracetable.views.web.pages import ROOM, page

Found = TypeVar("Found")
CHUNK = 64 * 1024
AS_A_CSV = {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": 'attachment; filename="tracetable-answers.csv"',
}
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
    games = await _read(room, lambda db: reports.games_of(db, number))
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
    common = await _read(room, lambda db: reports.common_slips(db, room.journal.register.playing))
    return page("slips.html", common=common)


@routes.get("/teacher/answers.csv")
async def answers(request: web.Request) -> web.StreamResponse:
    """Passed on as `export` writes it, since years of answers would not fit a Pi's memory."""
    room = request.app[ROOM]
    await asyncio.wrap_future(room.journal.writer.saved())
    sheet = web.StreamResponse(headers=AS_A_CSV)
    async with started("export", "--data", room.journal.path.parent) as export:
        assert export.stdout and export.stderr
        while rows := await export.stdout.read(CHUNK):
            await sheet.prepare(request)
            await sheet.write(rows)
        said = (await export.stderr.read()).decode(errors="replace").strip()
        failed = await export.wait()
    room.notify("export", f"The CSV is not whole. {said}" if said or failed else None)
    if failed and not sheet.prepared:
        raise web.HTTPServiceUnavailable(text=said)
    if failed and request.transport:
        request.transport.close()  # so that the browser does not take half a file for all of it
    return sheet
