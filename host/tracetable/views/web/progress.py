"""The progress page."""

import json

from aiohttp import web

from tracetable.views.progress.wording import shown
from tracetable.views.web.downloads import about_the_class, class_asked_for
from tracetable.views.web.pages import ROOM, page

routes = web.RouteTableDef()


@routes.get("/teacher/progress")
async def progress(request: web.Request) -> web.Response:
    register = request.app[ROOM].journal.register
    its = class_asked_for(request) or register.playing_class
    report = json.loads(await about_the_class(request, its, "report", "--json"))
    return page("progress.html", register=register, class_id=its.id, **shown(report))
