"""Making a lesson by clicking, or uploading one, with `check`'s findings as it goes."""

import asyncio
import json
import re
import tomllib
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from tracetable.activities.common.drawing import board
from tracetable.activities.folders import examples
from tracetable.language.language import ENGLISH
from tracetable.machine.files import cause_of
from tracetable.store.check import in_words, trials_in
from tracetable.store.lesson_files import lesson_id, put_away
from tracetable.store.library import Library
from tracetable.views.web.editors import all_editors
from tracetable.views.web.errands import errand
from tracetable.views.web.pages import ROOM, page
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import decode, plain_lines, read_saved
from tracetable_engine.writing import write_toml

SOURCE = "Your lesson"
MAKE_ROOM = "See that the disk has room and is not locked, then try again."
routes = web.RouteTableDef()


@routes.get("/teacher/lessons")
async def lessons(request: web.Request) -> web.Response:
    library = request.app[ROOM].library
    await asyncio.to_thread(library.look_again)
    return page("lessons.html", lessons=await asyncio.to_thread(library.all), library=library)


@routes.get("/teacher/lessons/listed")
async def listed(request: web.Request) -> web.Response:
    library = request.app[ROOM].library
    checking = list(map(lesson_id, library.being_checked))  # first, so that none falls between
    names = [lesson.id for lesson in await asyncio.to_thread(library.all)]
    return web.json_response({"listed": names, "checking": checking})


@routes.get("/teacher/make")
async def make(request: web.Request) -> web.Response:
    starts = {kind: tomllib.loads(p.read_text(encoding="utf-8")) for kind, p in examples().items()}
    library, name = request.app[ROOM].library, request.query.get("edit", "")
    editors = all_editors()
    kinds = {kind: label for editor in editors for kind, label in editor.kinds.items()}
    editing = library.get(name)
    return page("make.html", editors=editors, kinds=kinds, examples=starts, editing=editing)


@routes.post("/teacher/remove")
async def remove(request: web.Request) -> web.Response:
    library = request.app[ROOM].library
    if path := library.own_file(str((await request.post()).get("lesson"))):
        try:
            await asyncio.to_thread(put_away, path)
        except OSError as error:
            text = f"The lesson could not be removed ({cause_of(error)}), so it is still listed."
            raise web.HTTPInsufficientStorage(text=f"{text} {MAKE_ROOM}") from None
        await asyncio.to_thread(library.look_again)
    raise web.HTTPSeeOther("/teacher/lessons")


@routes.post("/teacher/make/{action:check|save}")
async def check_or_save(request: web.Request) -> web.Response:
    """Takes the maker's form as JSON, or else the bytes of a lesson file."""
    clicked = request.content_type == "application/json"
    library, reply = request.app[ROOM].library, dict[str, object](sound=False)
    try:
        body = await request.read()
        file = _from_clicks(body) if clicked else body
        reply["text"] = plain_lines(decode(file, SOURCE))  # to mend, if it is refused
        lesson, warnings = read_saved(file, SOURCE, _read)
        reply["text"] = lesson.text
        reply["picture"] = board(ENGLISH, lesson, lesson.activity.start(lesson.setup))
        found = await _checked(lesson, library)
        reply |= {"findings": in_words(found), "warnings": found["warnings"] + warnings}
        reply["sound"] = found.get("solutions") != 0
        if reply["sound"] and request.match_info["action"] == "save":
            reply["saved"] = await asyncio.to_thread(
                _save, lesson, found, library, request.query.get("over", "")
            )
    except Refused as refusal:
        lines = [f"Line {n}: {why}" if n and not clicked else why for n, why in refusal.faults]
        reply["faults"] = [line[:1].upper() + line[1:] for line in lines[:30]]
    except web.HTTPRequestEntityTooLarge:
        reply["faults"] = ["This is longer than the limit of 64 kB. Is it the right file?"]
    except OSError as error:
        cause = f"It could not be saved ({cause_of(error)}), and no lesson has been changed."
        reply["faults"] = [f"{cause} {MAKE_ROOM} Or copy its text to keep it."]
    return web.json_response(reply)


def _read(text: str) -> Lesson:
    return read_lesson(plain_lines(text), "lesson", SOURCE)


def _from_clicks(body: bytes) -> bytes:
    try:
        return write_toml(dict(json.loads(body))).encode()
    except (ValueError, TypeError, RecursionError):
        raise Refused(SOURCE, "the form could not be read. Reload the page.") from None


async def _checked(lesson: Lesson, library: Library) -> Json:
    with TemporaryDirectory() as folder:
        file = Path(folder, "lesson.toml")
        file.write_text(lesson.text, encoding="utf-8")
        return dict(json.loads(await errand("check", file, "--json", "--data", library.data)))


def _save(lesson: Lesson, found: Json, library: Library, over: str) -> str:
    """In place of the teacher's lesson called `over`, or else under a new name from its title."""
    assert library.data
    library.look_again()
    if not (path := library.own_file(over)):
        stem = "-".join(re.findall(r"[^\W_]+", lesson.title.casefold()))[:40].strip("-") or "lesson"
        names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(name for name in names if not library.has(name) and name != "profile")
        path = library.data / "lessons" / f"{name}.toml"
    if lesson.solver:
        library.verdicts.keep(lesson, trials_in(found))
    library.keep(path, lesson.text)
    return lesson_id(path)
