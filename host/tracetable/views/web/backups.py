"""The Backup page. Files pass through the data folder's disk, and commands do the slow work."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from aiohttp import BodyPartReader, web

from tracetable.classroom.importing import PASSING, in_a_teachers_words, take_in
from tracetable.classroom.room import Room
from tracetable.machine.commands import started
from tracetable.machine.files import cause_of, scratch
from tracetable.store.backup.plan import Plan
from tracetable.store.backup.taking import Outdated
from tracetable.views.web.pages import ROOM, page
from tracetable_engine.reading.faults import Refused

CHUNK = 256 * 1024
TRIES = 3
FILE = "backup.zip"
TOO_BUSY = "The same games kept changing here, so nothing was imported. Try again after the lesson."
UNSAVED = "The backup that was just made lacks the work that is not being saved."
_TURNS = WeakKeyDictionary[Room, asyncio.Lock]()
routes = web.RouteTableDef()


class Result(NamedTuple):
    title: str
    said: list[str]
    is_fault: bool = False


@routes.get("/teacher/backup")
async def backup_page(_: web.Request) -> web.Response:
    return _page([])


@routes.get("/teacher/backup.zip")
async def download(request: web.Request) -> web.StreamResponse:
    room = request.app[ROOM]
    name = time.strftime("tracetable-%Y-%m-%d.zip")
    reply = web.StreamResponse(headers={"Content-Disposition": f'attachment; filename="{name}"'})
    try:
        async with _passing_folder(room) as passing:
            _, warning = await _command(room, "backup", passing / FILE)
            room.notify("backup", warning or (room.journal.writer.trouble and UNSAVED))
            reply.content_type = "application/zip"
            reply.content_length = (passing / FILE).stat().st_size
            await reply.prepare(request)
            with (passing / FILE).open("rb") as file:
                while chunk := await asyncio.to_thread(file.read, CHUNK):
                    await reply.write(chunk)
    except OSError as error:
        if reply.prepared:
            raise
        instead = "`tracetable backup FILE` can write straight to a USB stick."
        cause = f"{cause_of(error).capitalize()}." if error.errno else str(error)
        return _page([Result("No backup was made", [cause, instead], is_fault=True)])
    return reply


@routes.post("/teacher/backup")
async def upload(request: web.Request) -> web.Response:
    """The form is read part by part, which the limit on a request's size does not bind."""
    results, options = [], list[str]()
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            if isinstance(part, BodyPartReader) and part.filename:
                results.append(await _receive(request.app[ROOM], part, options))
            elif isinstance(part, BodyPartReader) and part.name == "with-deleted":
                options = ["--with-deleted"]
    return _page(results or [Result("Nothing was imported", ["Choose a file first."], True)])


def _page(results: list[Result]) -> web.Response:
    return page(
        "backup.html", 422 if any(its.is_fault for its in results) else 200, results=results
    )


async def _receive(room: Room, part: BodyPartReader, options: list[str]) -> Result:
    name = str(part.filename)
    try:
        async with _passing_folder(room) as passing:
            with in_a_teachers_words(passing.parent), (passing / FILE).open("wb") as file:
                while chunk := await part.read_chunk(CHUNK):
                    await asyncio.to_thread(file.write, chunk)
            return Result(name, await _import(room, passing / FILE, options))
    except (OSError, Refused) as error:
        return Result(name, [str(error).replace(f"{FILE}: this", "This")], is_fault=True)


async def _import(room: Room, file: Path, options: list[str]) -> list[str]:
    for _try in range(TRIES):
        unpacked = Path(mkdtemp(dir=file.parent))
        printed, _ = await _command(room, "import", file, "--plan-in", unpacked, *options)
        plan = msgspec.json.decode(printed, type=Plan)
        taking = asyncio.create_task(take_in(room, unpacked, plan))
        try:
            with suppress(Outdated), in_a_teachers_words(room.journal.path.parent):
                return await asyncio.shield(taking)
        finally:
            await asyncio.wait([taking])  # even if she has closed the page
    raise OSError(TOO_BUSY)


async def _command(room: Room, *arguments: object) -> tuple[bytes, str]:
    """What it printed, and what it warned of."""
    await asyncio.wrap_future(room.journal.writer.saved())
    async with started(*arguments, "--data", room.journal.path.parent) as process:
        printed, errors = await process.communicate()
    said = errors.decode(errors="replace").strip()
    if process.returncode:
        raise OSError(said or "It was stopped before it had finished. Try again.")
    return printed, said


@asynccontextmanager
async def _passing_folder(room: Room) -> AsyncIterator[Path]:
    """One at a time. Clearing it away waits for the disk, so that is not done on the loop."""
    async with _TURNS.setdefault(room, asyncio.Lock()):
        stack = ExitStack()
        try:
            passing = scratch(room.journal.path.parent, PASSING)
            yield await asyncio.to_thread(stack.enter_context, passing)
        finally:
            await asyncio.to_thread(stack.close)
