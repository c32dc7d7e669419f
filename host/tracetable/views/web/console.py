"""The teacher's console: every table live, and the orders that can be given."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from tracetable.classroom.orders import Order, Verb
from tracetable.classroom.room import Room
from tracetable.classroom.station import Station
from tracetable.table.menu import SEATINGS
from tracetable.views.web.live import Feed
from tracetable.views.web.pages import LANGUAGE, ROOM, page, regions, table_name, templates
from tracetable.views.web.site import SITE
from tracetable_engine.activity import Json
from tracetable_engine.game import Mode
from tracetable_engine.reading.faults import Refused

CONSOLE = web.AppKey("console", Feed)
routes = web.RouteTableDef()


def console_parts(app: web.Application) -> Callable[[], dict[str, str]]:
    """A function that draws the console. It draws a table's card again only when it differs."""
    room, cards = app[ROOM], dict[str, tuple[object, str]]()

    def card(station: Station) -> str:
        table, name = station.table, room.settings.name_of(station.number)
        facts = (
            name,
            station.kind,
            station.flags,
            station.absence,
            table and (table.sitting.turn, table.phase),
        )
        if station.number not in cards or cards[station.number][0] != facts:
            code = room.settings.codes.get(station.number)
            values = {"station": station, "table": table, "name": name, "code": code}
            cards[station.number] = facts, templates().get_template("card.html").render(values)
        return cards[station.number][1]

    def draw() -> dict[str, str]:
        stations = room.in_order()
        around = regions("console-parts.html", room=room, stations=stations, site=app[SITE])
        return around | {f"table-{station.number}": card(station) for station in stations}

    return draw


@routes.get("/teacher")
async def console(request: web.Request) -> web.Response:
    room = request.app[ROOM]
    await asyncio.to_thread(room.library.look_again)
    lessons = await asyncio.to_thread(room.library.all)
    request.app[SITE].look_up_addresses()
    chosen = request.query.get("lesson")
    return page("console.html", lessons=lessons, seatings=SEATINGS, chosen=chosen)


@routes.get("/teacher/live")
async def console_live(request: web.Request) -> web.WebSocketResponse:
    room, feed = request.app[ROOM], request.app[CONSOLE]

    async def listen(said: Json) -> Json:
        try:
            await _act(request.app, said)
        except (LookupError, ValueError, TypeError):
            return {"ack": "refused", "why": "That could not be done. Reload the page and retry."}
        except (OSError, Refused) as error:
            return {"ack": "refused", "why": str(error)}
        finally:
            feed.changed()
        return {"ack": "done", "saved": await asyncio.wrap_future(room.journal.writer.saved())}

    feed.changed()
    return await feed.serve(request, listen)


async def _act(app: web.Application, said: Json) -> None:
    room = app[ROOM]
    match said["do"]:
        case "undo" | "redo" as wish if said.get("order"):
            await room.history.undo(said["order"], redo=wish == "redo")
        case "undo":
            await room.history.take_back_the_latest()
        case "retry":
            await room.history.retry()
        case "new_class":
            wanted = _order(room, Verb.NEW_CLASS, said)
            new = room.classes.add(str(said.get("name", "")), wanted.lesson, wanted.mode)
            await room.history.change_class(new.number)
        case "class":
            await room.history.change_class(room.classes.may_play(int(said["number"])))
        case "rename_class":
            room.classes.rename(int(said["number"]), str(said["name"]))
        case "archive_class" | "unarchive_class" as wish:
            room.classes.archive(int(said["number"]), wish == "archive_class")
        case "delete_class":
            room.classes.delete(int(said["number"]))
        case "share" | "unshare" as wish:
            await app[SITE].listen(shared=wish == "share")
            room.settings.shared = wish == "share"
            await asyncio.to_thread(room.settings.save)
        case "network":
            await _pick_network(app, said["network"])
        case verb:
            await room.history.give(_order(room, Verb(verb), said), said.get("table") or None)


async def _pick_network(app: web.Application, picked: object) -> None:
    site, settings = app[SITE], app[ROOM].settings
    site.look_up_addresses()
    if picked not in [network.id for network in site.networks]:
        raise OSError("This computer is no longer on that network. Connect to it, then try again.")
    settings.network = str(picked)
    site.look_up_addresses()
    await asyncio.to_thread(settings.save)


def _order(room: Room, verb: Verb, said: Json) -> Order:
    lesson = room.library.get(str(said.get("lesson", "")))
    if said.get("lesson") and not lesson:
        raise LookupError(said["lesson"])
    mode = Mode(said["mode"]) if said.get("mode") else None
    return Order(verb, lesson, mode, SEATINGS[int(said["seats"])] if said.get("seats") else None)


@routes.get("/teacher/codes")
async def codes(request: web.Request) -> web.Response:
    import segno

    room, site = request.app[ROOM], request.app[SITE]
    site.look_up_addresses()

    def name(number: str) -> str:
        return request.app[LANGUAGE].say(table_name(room, number))

    cards = [
        (name(s.number), code, segno.make(f"{site.address}/t/{code}", micro=False))
        for s in room.in_order()
        if (code := room.settings.codes.get(s.number))
    ]
    return page("codes.html", cards=cards, site=site)
