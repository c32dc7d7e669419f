"""A table to demonstrate on. It is no team's, and nothing done on it is kept."""

from aiohttp import web

from tracetable.table.table import Table
from tracetable.views.web.pages import ROOM, page
from tracetable.views.web.table_page import feed_of, tap
from tracetable_engine.activity import Json
from tracetable_engine.ant.highway import long_walk
from tracetable_engine.demonstration import right_press
from tracetable_engine.game import Mode

WHITEBOARD = web.AppKey("whiteboard", Table)
routes = web.RouteTableDef()


@routes.get("/teacher/whiteboard")
async def whiteboard(request: web.Request) -> web.Response:
    lessons, game = request.app[ROOM].library.at_hand(), request.app[WHITEBOARD].game
    return page("whiteboard.html", name="Whiteboard", lessons=lessons, game=game)


@routes.get("/teacher/whiteboard/live")
async def whiteboard_live(request: web.Request) -> web.WebSocketResponse:
    table = request.app[WHITEBOARD]

    async def listen(said: Json) -> Json:
        if lesson := table.library.get(str(said.get("lesson", ""))):
            table.begin(lesson, next((m for m in Mode if m == said.get("mode")), Mode.PREDICT))
        elif said.get("by_itself"):
            if not (press := right_press(table.game)):
                return {"ack": "finished"}
            table.press(press)
        else:
            return {"ack": tap(table, said)}
        return {"ack": "accepted"}

    return await feed_of(request.app, table).serve(request, listen)


@routes.get("/teacher/highway")
async def highway(_: web.Request) -> web.Response:
    return page("highway.html", walk=long_walk(11_500))
