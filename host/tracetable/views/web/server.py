"""Puts the pages together, and serves them."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from aiohttp import WSCloseCode, web

from tracetable.classroom.building import Building
from tracetable.classroom.room import Room
from tracetable.language.fonts import ARABIC
from tracetable.machine.job_queue import QUEUE
from tracetable.views.web.maker import editors, maker
from tracetable.views.web.pupils import code, table_page, twin, whiteboard
from tracetable.views.web.shared import guard, locking, refusals
from tracetable.views.web.shared.dropped import SERVER_LOG
from tracetable.views.web.shared.limits import Quota
from tracetable.views.web.shared.live import SOCKETS, Feed
from tracetable.views.web.shared.pages import ROOM, WEB, file_route
from tracetable.views.web.shared.site import SITE, Site
from tracetable.views.web.teacher import (
    backups,
    build,
    checking,
    classes,
    console,
    course,
    downloads,
    findings,
    kit,
    lesson_list,
    made,
    own_course,
    picos,
    printing,
    sd_card,
    sharing,
    tables,
    week_printing,
)
from tracetable.views.web.teacher.uploads import Uploads
from tracetable_engine.reading.text import MOST_BYTES

if TYPE_CHECKING:
    from tracetable.classroom.network.hub import Hub

STATIC = (".js", ".css", ".svg")  # served as they are, from the folder of the pages that use them
PAGES = (
    *(locking, table_page, twin, whiteboard, console, classes, tables, findings),
    *(course, own_course, sharing, build, checking, kit, picos, sd_card),
    *(lesson_list, made, maker, editors, printing, week_printing, code, downloads, backups),
)


@asynccontextmanager
async def serving(
    room: Room,
    hub: "Hub | None",
    port: int | None,
    *,
    share: bool,
    building: Building | None = None,
) -> AsyncIterator[Site]:
    no_last_slash = web.normalize_path_middleware(append_slash=False, remove_slash=True)
    middlewares = [refusals.explained, guard.guarded, no_last_slash]
    app = web.Application(middlewares=middlewares, client_max_size=2 * MOST_BYTES)
    runner = web.AppRunner(
        app, logger=SERVER_LOG, access_log=None, shutdown_timeout=1, handler_cancellation=True
    )
    app[ROOM], app[guard.GUARD], app[SITE] = room, guard.Guard(), Site(runner, port)
    app[twin.TEACHERS_TWINS] = Quota(twin.MOST_TWINS, each=twin.MOST_TWINS)
    app[twin.PUPILS_TWINS] = Quota(twin.MOST_TWINS, each=twin.MOST_ON_A_TABLET)
    app[code.REPLAYS] = {}
    app[build.BUILDING], app[checking.OPEN_PAGES] = building or Building(), Counter()
    app[week_printing.LAST_PRINT] = week_printing.LastPrint()
    app[backups.UPLOADS] = Uploads(room.journal.path.parent)
    if hub:
        app[tables.HUB] = hub
    app[SOCKETS], app[table_page.FEEDS] = set(), WeakKeyDictionary()
    app[whiteboard.WHITEBOARD] = whiteboard.new_table(room)
    app[console.CONSOLE] = Feed(console.console_parts(app), look_every=0.3)
    for module in PAGES:
        app.add_routes(module.routes)
    app.add_routes(whiteboard.activities_own_pages())
    app[guard.GUARD].whiteboard_paths = whiteboard.paths() | {code.AT_THE_FRONT, code.RUNS}
    for file in WEB.glob("*/*"):
        if file.suffix in STATIC:
            app.add_routes([file_route(f"/static/{file.parent.name}/{file.name}", file)])
    for name, bold in {"arabic": False, "arabic-bold": True}.items():
        app.add_routes([file_route(f"/static/{name}.ttf", ARABIC.file(bold=bold))])
    app.on_response_prepare.append(guard.add_headers)
    app.on_shutdown.append(_close_sockets)
    app.on_cleanup.append(lambda _: QUEUE.end_jobs())
    await runner.setup()
    try:
        async with app[SITE].kept_listening():
            await app[SITE].listen(shared=share or room.settings.shared)
            yield app[SITE]
    finally:
        await runner.cleanup()
        await app[backups.UPLOADS].clear()


async def _close_sockets(app: web.Application) -> None:
    await asyncio.gather(*(s.close(code=WSCloseCode.GOING_AWAY) for s in list(app[SOCKETS])))
