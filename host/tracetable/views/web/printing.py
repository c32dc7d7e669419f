"""The console's print buttons."""

from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from tracetable.views.web.errands import errand
from tracetable.views.web.pages import ROOM
from tracetable_engine.reading.faults import Refused

routes = web.RouteTableDef()


@routes.get("/teacher/print")
async def print_lesson(request: web.Request) -> web.Response:
    library, query = request.app[ROOM].library, request.query
    lesson, name = library.get(query.get("lesson", "")), query.get("for")
    if name in ("pieces", "cards"):
        command = ["pieces"]
    elif lesson and name in ("pupils", "teacher", "overlays"):
        command = ["print", lesson.id]
    else:
        raise web.HTTPNotFound(text="There is no such lesson. Go back, and reload the page.")
    paper = query["paper"] if query.get("paper") in ("letter", "a3") else "a4"
    with TemporaryDirectory() as out:
        try:
            options = ["--out", out, "--paper", paper, "--data", library.data]
            await errand(command[0], *options, "--", *command[1:])
        except Refused as refusal:
            raise web.HTTPUnprocessableEntity(text=str(refusal)) from None
        pdf = Path(out, f"{name}.pdf").read_bytes()
    headers = {"Content-Disposition": f'inline; filename="{name}.pdf"'}
    return web.Response(body=pdf, content_type="application/pdf", headers=headers)
