"""The console's print buttons."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from aiohttp import web

from tracetable.language.language import ENGLISH
from tracetable.store.course import units
from tracetable.views.web.errands import errand
from tracetable.views.web.pages import ROOM
from tracetable_engine.reading.faults import Refused
from tracetable_engine.variants import HIGHEST

UNFIT_FOR_A_FILE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]')
LONGEST_TITLE = 60  # letters of up to four bytes, in a file's name of up to 255
routes = web.RouteTableDef()


@routes.get("/teacher/print")
async def print_lesson(request: web.Request) -> web.Response:
    library, query = request.app[ROOM].library, request.query
    # A puzzle that is still being checked can be printed too, since printing solves it.
    lesson, name = library.read(query.get("lesson", "")), query.get("for")
    if query.get("unit") in [str(unit.number) for unit in units()]:
        command, title = ["print", f"--unit={query['unit']}"], "TraceTable"
        name = f"unit-{query['unit']}"
    elif name in ("pieces", "cards"):
        command, title = ["pieces"], "TraceTable"
    elif lesson and name in ("pupils", "teacher", "overlays"):
        command, title = ["print", "--", lesson.id], lesson.title
        if variant := variant_in(request):
            command.insert(1, f"--variant={variant}")
            title += f" variant {variant}"
    else:
        raise web.HTTPNotFound(text="There is no such lesson. Go back, and reload the page.")
    paper = query["paper"] if query.get("paper") in ("letter", "a3") else "a4"
    with TemporaryDirectory() as out:
        try:
            options = ["--out", out, "--paper", paper, "--data", library.data]
            await errand(command[0], *options, *_for_whom(request, command[0]), *command[1:])
        except Refused as refusal:
            raise web.HTTPUnprocessableEntity(text=str(refusal)) from None
        pdf = Path(out, f"{name}.pdf").read_bytes()
    headers = {"Content-Disposition": disposition("inline", title, name, "pdf")}
    return web.Response(body=pdf, content_type="application/pdf", headers=headers)


def _for_whom(request: web.Request, command: str) -> list[str]:
    """In the class's language unless another is asked for, with role cards for every seat's."""
    room, asked = request.app[ROOM], request.query.get("language")
    needs = room.journal.register.playing_class.needs.values()
    known = [language.code for language in room.languages.all()]
    main = next(code for code in (asked, room.language.code, ENGLISH.code) if code in known)
    seats = {seat.language for its in needs for seat in its.seats}
    second = [room.language.code] if main != room.language.code else seats
    large = ["--large"] if command == "print" and request.query.get("large") else []
    return [f"--language={main}", *(f"--beside={it}" for it in known if it in second), *large]


def variant_in(request: web.Request) -> str:
    """Its number, or nothing for the lesson itself."""
    variant = request.query.get("variant", "")
    if variant and not re.fullmatch("[1-9][0-9]{0,5}", variant):
        raise web.HTTPNotFound(text=f"There is no such variant. Give 1 to {HIGHEST:,}.")
    return variant


def disposition(how: str, title: str, name: str, ending: str) -> str:
    """In the title's own script, and in plain letters for a browser that knows no other."""
    title = " ".join(UNFIT_FOR_A_FILE.sub(" ", title).split())[:LONGEST_TITLE].strip(". ")
    plain = "-".join([*re.findall("[A-Za-z0-9]+", title), name])
    whole = quote(f"{title} {name}".strip(), safe="")
    return f"{how}; filename=\"{plain}.{ending}\"; filename*=UTF-8''{whole}.{ending}"
