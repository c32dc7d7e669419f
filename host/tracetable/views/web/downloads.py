"""What the teacher takes away as a file."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from aiohttp import web

from tracetable.machine.commands import output_of, started
from tracetable.store.journal.register import Class
from tracetable.views.web.pages import ROOM

CHUNK = 64 * 1024
TYPES = {
    "csv": "text/csv; charset=utf-8",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
routes = web.RouteTableDef()


@routes.get("/teacher/answers.csv")
async def answers(request: web.Request) -> web.StreamResponse:
    """Passed on as `export` writes it, since years of answers would not fit a Pi's memory."""
    room, its = request.app[ROOM], class_asked_for(request)
    sheet = web.StreamResponse(headers=_as_a_file("answers", its, "csv"))
    async with started("export", *await _options(request, its)) as export:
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


@routes.get("/teacher/answers.xlsx")
async def workbook(request: web.Request) -> web.StreamResponse:
    headers = _as_a_file("answers", its := class_asked_for(request), "xlsx")
    return await _written_by(request, its, headers, "export", "--xlsx")


@routes.get("/teacher/progress.pdf")
async def report(request: web.Request) -> web.StreamResponse:
    headers = _as_a_file("progress", its := class_asked_for(request), "pdf")
    return await _written_by(request, its, headers, "report", "--out")


def class_asked_for(request: web.Request) -> Class | None:
    """By its id, as the pages give it, or by its number, as a teacher may type it."""
    if (asked := request.query.get("class")) is None:
        return None
    for class_ in request.app[ROOM].journal.register.listed:
        if asked in (class_.id, str(class_.number)):
            return class_
    raise web.HTTPNotFound(text="There is no such class any more. Go back, and reload the page.")


async def about_the_class(request: web.Request, its: Class | None, *command: object) -> bytes:
    """What a command that reads this class's record prints."""
    try:
        output, _ = await output_of(*command, *await _options(request, its))
    except OSError as error:
        raise web.HTTPServiceUnavailable(text=str(error)) from None
    return output


async def _options(request: web.Request, its: Class | None) -> list[object]:
    """Once the latest answer is there to be read."""
    journal = request.app[ROOM].journal
    await asyncio.wrap_future(journal.writer.saved())
    return ["--data", journal.path.parent, *(["--class", its.id] if its else [])]


async def _written_by(
    request: web.Request, its: Class | None, headers: dict[str, str], *command: str
) -> web.StreamResponse:
    reply = web.StreamResponse(headers=headers)
    with TemporaryDirectory() as folder:
        await about_the_class(request, its, *command, path := Path(folder, "download"))
        reply.content_length = path.stat().st_size
        await reply.prepare(request)
        with path.open("rb") as file:
            while chunk := await asyncio.to_thread(file.read, CHUNK):
                await reply.write(chunk)
    return reply


def _as_a_file(what: str, its: Class | None, kind: str) -> dict[str, str]:
    named = f'attachment; filename="tracetable-{what}.{kind}"'
    if its:
        named += f"; filename*=UTF-8''{quote(f'{its.name} {what}.{kind}', safe='')}"
    return {"Content-Type": TYPES[kind], "Content-Disposition": named}
