"""Naming tables, and letting other Pis join a hub or leave it."""

import asyncio
import json
from time import monotonic
from typing import TYPE_CHECKING

from aiohttp import web

from tracetable.views.web.guard import GUARD, is_secret
from tracetable.views.web.pages import ROOM, page
from tracetable.views.web.site import SITE
from tracetable_engine.reading.text import tidy

if TYPE_CHECKING:
    from tracetable.classroom.network.hub import Hub

HUB: "web.AppKey[Hub]" = web.AppKey("hub")
LONGEST_NAME = 30
routes = web.RouteTableDef()


@routes.get("/teacher/tables")
async def tables(request: web.Request) -> web.Response:
    request.app[SITE].look_up_addresses()
    return page(
        "tables.html", room=request.app[ROOM], site=request.app[SITE], hub=request.app.get(HUB)
    )


@routes.post("/teacher/tables")
async def change_tables(request: web.Request) -> web.Response:
    room, form = request.app[ROOM], await request.post()
    number, hub = str(form.get("table")), request.app.get(HUB)
    if form.get("do") == "invite" and hub:
        hub.invite()
    elif form.get("do") == "remove" and hub and room.settings.members.get(number):
        await hub.remove(number)
    elif form.get("do") == "rename":
        for number in (n for n in room.stations if f"name-{n}" in form):
            room.settings.names.pop(number, None)
            if name := "".join(filter(str.isprintable, tidy(str(form[f"name-{number}"])))):
                room.settings.names[number] = name[:LONGEST_NAME]
            if hub:
                hub.renamed(number)
        await asyncio.to_thread(room.settings.save)
    raise web.HTTPSeeOther("/teacher/tables")


@routes.post("/join")
async def join(request: web.Request) -> web.Response:
    hub, tries = request.app.get(HUB), request.app[GUARD].codes
    if hub is None:
        raise web.HTTPNotFound(text="this TraceTable is not a hub. Install it with --hub.")
    body = await request.read()  # first, or many slow guesses would all share one try
    if not tries.has_some(request.remote, monotonic()):
        raise web.HTTPTooManyRequests(text="too many wrong codes. Wait a minute, and try again.")
    try:
        asking = dict(json.loads(body))
    except (ValueError, TypeError, RecursionError):
        asking = {}
    if not (hub.code and is_secret(str(asking.get("code")).strip().upper(), hub.code)):
        tries.spend(request.remote, monotonic())
        raise web.HTTPForbidden(text="that code is wrong or has run out. Get one under Tables.")
    try:
        login = await hub.admit(str(asking.get("was")), str(asking.get("journal")))
    except OSError as error:
        raise web.HTTPInsufficientStorage(text=str(error)) from None
    return web.json_response(login)
