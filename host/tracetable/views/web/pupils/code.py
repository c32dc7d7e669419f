"""A finished run as code. Code gives answers away, so every request looks at the game again.

One address serves the page, each moment of its replay (`at`) and its files (`as`), and all
three of a Mend as it was at first (`unmended`).
"""

import asyncio

from aiohttp import web

from tracetable.activities.folders import has_code
from tracetable.activities.prompts import title_of
from tracetable.classroom.room import Room
from tracetable.language.messages import Text, _
from tracetable.machine.job_queue import Lane
from tracetable.machine.worker import in_a_worker
from tracetable.table.sitting import Sitting
from tracetable.table.table import Table
from tracetable.views.code.blocks import blocks
from tracetable.views.code.files import as_a_file
from tracetable.views.code.giving_away import is_given_away
from tracetable.views.code.python import python_lines
from tracetable.views.code.replay import Replay, unmended
from tracetable.views.paper.take_home import ENDINGS, PAGE, page_of, print_pages, program_file
from tracetable.views.web.pupils.table_page import shows_its_code, station_with_code
from tracetable.views.web.pupils.whiteboard import WHITEBOARD
from tracetable.views.web.shared.files import file_headers
from tracetable.views.web.shared.guard import GUARD
from tracetable.views.web.shared.pages import ROOM, page, table_name, variant_in
from tracetable_engine.game import Game, Phase

REPLAYS = web.AppKey("replays", dict[tuple[str, bool], Replay])  # the oldest first
MOST_REPLAYS = 24
NOT_YET = _("Finish the lesson first. Then you can see it as code.")
AT_THE_FRONT, RUNS = "/teacher/whiteboard/code", "/teacher/whiteboard/runs"
routes = web.RouteTableDef()


@routes.get("/t/{code}/code")
async def at_a_table(request: web.Request) -> web.Response:
    station = station_with_code(request, code := request.match_info["code"])
    sitting = station.table.sitting if shows_its_code(station.table) else None
    name = table_name(request.app[ROOM], station.number)
    return await _shown(request, sitting, name, f"/t/{code}", large=station.table.needs.large)


@routes.get(AT_THE_FRONT)
async def on_the_whiteboard(request: web.Request) -> web.Response:
    room, own = request.app[ROOM], request.app[WHITEBOARD]
    if (number := request.query.get("table")) is None:
        sitting = own.sitting if shows_its_code(own) else None
        return await _shown(request, sitting, "", "/teacher/whiteboard")
    station = room.stations.get(number)
    sitting = _finished(station.table) if station else None
    is_sure = "sure" in request.query and request.app[GUARD].is_teacher(request)
    if sitting and _still_at(room, sitting.game) and not is_sure:
        return _runs(request, 409)
    return await _shown(request, sitting, table_name(room, number), RUNS)


@routes.get(RUNS)
async def runs(request: web.Request) -> web.Response:
    return _runs(request, 200)


def _runs(request: web.Request, status: int) -> web.Response:
    room, own = request.app[ROOM], request.app[WHITEBOARD]
    finished = [
        (station.number, sitting.game.lesson, _still_at(room, sitting.game))
        for station in room.in_order()
        if (sitting := _finished(station.table))
    ]
    ours = own.game.lesson if shows_its_code(own) else None
    return page(
        "pupils/runs.html", status, finished=finished, ours=ours, name_of=room.settings.name_of
    )


def _finished(table: Table | None) -> Sitting | None:
    """Return a table's latest finished game, which may be its previous one: trios soon press on."""
    latest = [sitting for sitting in (table.sitting, table.previous) if sitting] if table else []
    done = (
        sitting
        for sitting in latest
        if sitting.game.stage is Phase.DONE and has_code(sitting.game.lesson)
    )
    return next(done, None)


def _still_at(room: Room, game: Game) -> list[str]:
    """Return the names of the tables that have yet to finish the same program."""
    told = (
        station
        for station in room.in_order()
        if station.table and is_given_away(game, station.table)
    )
    return [room.settings.name_of(station.number) for station in told]


async def _shown(
    request: web.Request, sitting: Sitting | None, name: Text, back: str, *, large: bool = False
) -> web.Response:
    language, query = request.app[ROOM].language, request.query
    if not sitting or query.get("turn", sitting.turn) != sitting.turn:
        return page("pupils/no-code.html", 409, language, why=NOT_YET, back=back)
    was_mended = unmended(sitting.game.lesson) is not None
    is_before = was_mended and bool(query.get("unmended"))
    replay = _replay_of(request.app[REPLAYS], sitting, is_before)
    program, lesson = replay.program, replay.lesson
    if (kind := query.get("as")) in ENDINGS:
        if kind == PAGE:
            contents = await _page_to_take_home(request.app[ROOM], replay, name, large)
        else:
            contents = as_a_file(lesson, kind, language)
        return _file(language.say(title_of(lesson)), is_before, kind, contents)
    if "at" in query:
        if query["at"] not in map(str, range(len(replay.moments))):
            raise web.HTTPNotFound
        return web.json_response(replay.at(int(query["at"]), language))
    return page(
        "pupils/code.html",
        language=language,
        name=name,
        back=back,
        large=large,
        here=request.rel_url.update_query(turn=sitting.turn),
        replay=replay,
        title=title_of(lesson),
        was_mended=was_mended,
        is_before=is_before,
        blocks=blocks(program, language),
        python=python_lines(program, language),
    )


async def _page_to_take_home(room: Room, replay: Replay, name: Text, large: bool) -> bytes:
    """Print a run's page once, however often its link is pressed, unless that fails."""
    language, folder = room.language, room.journal.path.parent
    printing = replay.pages.get(which := (language.code, language.say(name), large))
    if not printing or (printing.done() and (printing.cancelled() or printing.exception())):
        pages = [(page_of(replay.lesson, language, name), 1)]
        job = print_pages, pages, folder, language.code, "a4", large
        printing = asyncio.create_task(in_a_worker(*job, title="Printing a page to take home"))
        replay.pages[which] = printing
    return await asyncio.shield(printing)


def _replay_of(kept: dict[tuple[str, bool], Replay], sitting: Sitting, is_before: bool) -> Replay:
    if (which := (sitting.turn, is_before)) not in kept:
        kept[which] = Replay(sitting.game, before_mending=is_before)
    if len(kept) > MOST_REPLAYS:
        del kept[next(iter(kept))]
    return kept[which]


@routes.get("/teacher/code")
async def of_a_lesson(request: web.Request) -> web.Response:
    """Serve a lesson's program as a file.

    It is made in a worker, as a puzzle must be solved first.
    """
    library, kind = request.app[ROOM].library, request.query.get("as", "")
    lesson = library.read(request.query.get("lesson", ""))
    if not (lesson and has_code(lesson) and kind in ENDINGS):
        raise web.HTTPNotFound(text="There is no such program. Go back, and reload the page.")
    variant, is_before = variant_in(request), bool(request.query.get("unmended"))
    title = f"{lesson.title} variant {variant}" if variant else lesson.title
    folder = request.app[ROOM].journal.path.parent
    job = program_file, folder, lesson.id, variant, kind, is_before
    lane = Lane.HEAVY if kind == PAGE else Lane.LIGHT
    contents = await in_a_worker(*job, title=f"Writing “{title}” as code", lane=lane)
    return _file(title, is_before, kind, contents)


def _file(title: str, is_before: bool, kind: str, contents: bytes) -> web.Response:
    name = f"{'unmended' if is_before else 'program'}.{ENDINGS[kind]}"
    return web.Response(body=contents, headers=file_headers(title, name))
