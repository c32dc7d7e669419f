"""The teacher's classes: the page that lists them, and the forms that change them."""

import asyncio

from aiohttp import web

from tracetable.classroom.room import Room
from tracetable.language.catalogue import locale_of
from tracetable.store.journal.register import Class
from tracetable.views.web.shared.guard import our_own
from tracetable.views.web.shared.pages import ROOM, page, regions
from tracetable.views.web.teacher.commands import handle
from tracetable_engine.activity import Json

PACES = (2, 3, 5, 8)  # the seconds for each choice that are offered for a switch
routes = web.RouteTableDef()


@routes.get("/teacher/classes")
async def classes(request: web.Request) -> web.Response:
    return await _page(request, 200, typed={}, fault="")


@routes.post("/teacher/classes")
async def change_classes(request: web.Request) -> web.Response:
    typed = dict(await request.post())
    reply = await handle(request.app, typed)
    if reply["ack"] != "done":
        return await _page(request, 422, typed, reply["why"])
    raise web.HTTPSeeOther(our_own(str(typed.get("back", request.path))))


@routes.get("/teacher/playing")
async def playing(request: web.Request) -> web.Response:
    """For the bar on top of a page that has been open for a while."""
    room, back = request.app[ROOM], our_own(request.query.get("back", ""))
    parts = regions("teacher/playing-parts.html", room=room, back=back)
    return web.json_response({"id": room.journal.register.playing, "parts": parts})


@routes.get("/teacher/seats")
async def seats(request: web.Request) -> web.Response:
    """The class that is playing, unless another is asked for."""
    room = request.app[ROOM]
    register, asked = room.journal.register, request.query.get("class")
    its = next((its for its in register.listed if its.id == asked), register.playing_class)
    languages = await asyncio.to_thread(_languages_on_offer, room, its)
    return page("teacher/seats.html", room=room, its=its, languages=languages, paces=PACES)


@routes.post("/teacher/seats")
async def change_seats(request: web.Request) -> web.Response:
    return web.json_response(await handle(request.app, {**await request.post(), "do": "needs"}))


async def _page(request: web.Request, status: int, typed: Json, fault: str) -> web.Response:
    room = request.app[ROOM]
    lessons = room.library.all()
    return page(
        "teacher/classes.html", status, room=room, lessons=lessons, typed=typed, fault=fault
    )


def _languages_on_offer(room: Room, class_: Class) -> dict[str, str]:
    """Languages' names by code. One that only a lesson of hers carries is worth setting too."""
    codes = [language.code for language in room.languages.all()]
    codes += (code for lesson in room.library.own() for code in lesson.translations)
    codes += (seat.language for needs in class_.needs.values() for seat in needs.seats)
    names = {code: _language_name(room, code) for code in filter(None, [*codes, class_.language])}
    return dict(sorted(names.items(), key=lambda item: item[1]))


def _language_name(room: Room, code: str) -> str:
    """In English for her, and as its speakers write it, so that a pupil can point to it."""
    locale, own = locale_of(code), room.languages.get(code).name
    return " · ".join(dict.fromkeys([(locale and locale.english_name) or code, own]))
