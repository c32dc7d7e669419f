"""What the teacher takes away: the Progress page's report, and the files of answers."""

import asyncio
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from tracetable.machine.worker import in_a_worker, stream_from_a_worker
from tracetable.store.journal.register import Class
from tracetable.views.progress.jobs import export_csv, export_workbook, read_report, report_as_pdf
from tracetable.views.progress.wording import shown
from tracetable.views.web.shared.files import file_headers, send_file
from tracetable.views.web.shared.pages import ROOM, page

routes = web.RouteTableDef()


@routes.get("/teacher/progress")
async def progress(request: web.Request) -> web.Response:
    register = request.app[ROOM].journal.register
    class_ = _class_asked_for(request) or register.playing_class
    report = await in_a_worker(read_report, await _saved_folder(request), class_.id)
    return page("teacher/progress.html", register=register, class_id=class_.id, **shown(report))


@routes.get("/teacher/progress.pdf")
async def progress_pdf(request: web.Request) -> web.Response:
    class_ = _class_asked_for(request)
    report = await in_a_worker(read_report, await _saved_folder(request), class_ and class_.id)
    pdf = await in_a_worker(report_as_pdf, report, "a4")
    return web.Response(body=pdf, headers=_headers(class_, "progress.pdf"))


@routes.get("/teacher/answers.csv")
async def answers(request: web.Request) -> web.StreamResponse:
    room, class_ = request.app[ROOM], _class_asked_for(request)
    sheet = web.StreamResponse(headers=_headers(class_, "answers.csv"))
    pieces = stream_from_a_worker(export_csv, await _saved_folder(request), class_ and class_.id)
    async with aclosing(pieces):
        async for piece in pieces:
            if isinstance(piece, str):
                room.notify("export", f"The CSV is not whole. {piece}" if piece else None)
            else:
                await sheet.prepare(request)
                await sheet.write(piece)
    return sheet


@routes.get("/teacher/answers.xlsx")
async def workbook(request: web.Request) -> web.StreamResponse:
    class_, folder = _class_asked_for(request), await _saved_folder(request)
    with TemporaryDirectory() as passing:
        file = Path(passing, "answers.xlsx")
        await in_a_worker(export_workbook, folder, class_ and class_.id, file)
        return await send_file(request, file, _headers(class_, file.name))


def _class_asked_for(request: web.Request) -> Class | None:
    """By its id, as the pages give it, or by its number, as a teacher may type it."""
    if (asked := request.query.get("class")) is None:
        return None
    for class_ in request.app[ROOM].journal.register.listed:
        if asked in (class_.id, str(class_.number)):
            return class_
    raise web.HTTPNotFound(text="There is no such class any more. Go back, and reload the page.")


async def _saved_folder(request: web.Request) -> Path:
    """The data folder, once the latest answer is there to be read."""
    journal = request.app[ROOM].journal
    await asyncio.wrap_future(journal.writer.saved())
    return journal.path.parent


def _headers(class_: Class | None, name: str) -> dict[str, str]:
    return file_headers(class_.name if class_ else "tracetable", name)
