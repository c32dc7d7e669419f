"""The page of what the class has made, from which it is passed on, shown or kept."""

from urllib.parse import urlencode

from aiohttp import web

from tracetable.classroom.made import Made, made_by
from tracetable.store.own_lessons import free_title, save_lesson
from tracetable.table.switching import begin
from tracetable.views.web.pupils.whiteboard import WHITEBOARD
from tracetable.views.web.shared.pages import ROOM, page, table_name
from tracetable.views.web.teacher.commands import OUT_OF_DATE
from tracetable.views.web.teacher.findings import from_the_journal
from tracetable.views.web.teacher.lesson_list import on_the_disk
from tracetable_engine.game import Mode

routes = web.RouteTableDef()


@routes.get("/teacher/made")
async def what_they_made(request: web.Request) -> web.Response:
    room, by_lesson = request.app[ROOM], dict[str, list[Made]]()
    playing = room.journal.register.playing
    for made in await from_the_journal(room, lambda db: made_by(db, playing)):
        by_lesson.setdefault(made.task.id, []).append(made)
    groups = [sorted(some, key=lambda it: int(it.table)) for some in by_lesson.values()]
    return page("teacher/made.html", room=room, groups=groups)


@routes.post("/teacher/made/show")
async def show(request: web.Request) -> web.Response:
    app, made = request.app, await _picked(request)
    lesson = made.to_trace(table_name(app[ROOM], made.table), app[ROOM].language, story="", next="")
    begin(app[WHITEBOARD], lesson, Mode.PREDICT)
    raise web.HTTPSeeOther("/teacher/whiteboard")


@routes.post("/teacher/made/keep")
async def keep(request: web.Request) -> web.Response:
    made, failed = await _picked(request), "It could not be kept as a lesson ({}), but is not lost."
    name = await on_the_disk(lambda: _kept(request.app, made), failed)
    raise web.HTTPSeeOther(f"/teacher/make?{urlencode({'edit': name})}")


def _kept(app: web.Application, made: Made) -> str:
    """The name of its lesson. Keeping it twice is as once."""
    room, language = app[ROOM], app[ROOM].language
    table, trio = table_name(room, made.table), room.settings.name_of(made.table)
    note = f"Made by {trio} of {room.journal.register.playing_class.name}, in “{made.task.title}”."
    words = {"story": "", "next": "", "note": note}
    lesson = made.to_trace(table, language, **words)
    room.library.reload()
    for own in room.library.own():
        if (own.setup, own.notes.note) == (lesson.setup, lesson.notes.note):
            return own.id
    title = free_title(room.library, lesson.title)
    return save_lesson(room.library, made.to_trace(table, language, title=title, **words))


async def _picked(request: web.Request) -> Made:
    room, game = request.app[ROOM], str((await request.post()).get("game"))
    playing = room.journal.register.playing
    if not (found := await from_the_journal(room, lambda db: made_by(db, playing, game=game))):
        raise web.HTTPUnprocessableEntity(text=OUT_OF_DATE)
    return found[0]
