"""What the teacher takes away as a file."""

import asyncio

from aiohttp import web

from tracetable.machine.commands import started
from tracetable.views.web.pages import ROOM

CHUNK = 64 * 1024
AS_A_CSV = {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": 'attachment; filename="tracetable-answers.csv"',
}
routes = web.RouteTableDef()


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
