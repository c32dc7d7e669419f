"""Brings each activity's editor from its folder to the maker.

`editor.html` has the fields, and sets `kinds`: a label for each example that it can start from.
`editor.js` turns the fields into a lesson. If that takes a rule of the engine's, it asks
`answer` in `editor.py`, so that the rule is written once.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from aiohttp import web
from markupsafe import Markup

from tracetable.activities.folders import editor_folders
from tracetable.views.web.pages import templates

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Editor:
    activity: str
    kinds: dict[str, str]
    fields: Markup


def all_editors() -> list[Editor]:
    return [_editor(activity, folder) for activity, folder in editor_folders().items()]


def _editor(activity: str, folder: Path) -> Editor:
    filled_in = templates().from_string((folder / "editor.html").read_text("utf-8")).module
    return Editor(activity, vars(filled_in)["kinds"], Markup(filled_in))


@routes.get("/teacher/make/{activity}/editor.js")
async def script(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_file(request, "editor.js"))


@routes.post("/teacher/make/{activity}/ask")
async def ask(request: web.Request) -> web.Response:
    activity = _file(request, "editor.py").parent.name
    answer = import_module(f"tracetable.activities.{activity}.editor").answer
    try:
        return web.json_response(answer(dict(await request.json())))
    except (ValueError, TypeError, LookupError, RecursionError):
        raise web.HTTPBadRequest(text="The form could not be read. Reload the page.") from None


def _file(request: web.Request, name: str) -> Path:
    folder = editor_folders().get(request.match_info["activity"])
    if not folder or not (folder / name).is_file():
        raise web.HTTPNotFound
    return folder / name
