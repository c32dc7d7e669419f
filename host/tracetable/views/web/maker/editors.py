"""Brings each activity's editor from its folder to the maker.

`editor.html` has the fields, and sets `kinds`: a label for each example that it can start from.
Its `data-faults` element repeats the first fault, and its `data-endings` shows `endings`.
`editor.js` turns a lesson into a form and back, as `editors.js` describes.
`editor.css`, if there is one, styles the fields.
`editor.py` has as many of these as it needs:

    answer(asked)               a rule of the engine's for `editor.js`, so that it is written once
    Asked                       the type of `asked`, such as a msgspec struct. By default, a dict
    FAULT_WORDS                 the editor's sentence for a fault, by its kind and the last part of
                                its key (None for any key). Its values and place fill the braces
    place(fault, text)          where on the board a fault is, as in `at E4`, if its key tells
    can_draw(setup)             whether a lesson with faults can be drawn all the same
    options(setup)              what Mend's parts might be changed to, but for what is typed
    outcome(setup)              how its run ends, as an `Outcome`, or None if that cannot be told
    replay(setup)               its run as `ReplayMoment`s, which the maker plays on the board
    endings(setup)              how each run of that replay ends, as `Ending`s
    spots(setup)                the cell on which each named thing is drawn
"""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web
from markupsafe import Markup

from tracetable.activities.folders import editor_folders
from tracetable.views.web.shared.pages import templates

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Editor:
    activity: str
    kinds: dict[str, str]
    fields: Markup
    has_styles: bool


def all_editors() -> list[Editor]:
    return [_editor(activity, folder) for activity, folder in editor_folders().items()]


@cache
def _editor(activity: str, folder: Path) -> Editor:
    filled_in = templates().from_string((folder / "editor.html").read_text("utf-8")).module
    has_styles = (folder / "editor.css").is_file()
    return Editor(activity, vars(filled_in)["kinds"], Markup(filled_in), has_styles)


def own_part(activity: str, name: str, otherwise: Any = None) -> Any:
    """Return `name` from the activity's `editor.py`, or `otherwise` if it has none."""
    folder = editor_folders().get(activity)
    if not folder or not (folder / "editor.py").is_file():
        return otherwise
    return getattr(import_module(f"tracetable.activities.{activity}.editor"), name, otherwise)


@routes.get("/teacher/make/{activity}/{file:editor\\.(js|css)}")
async def script(request: web.Request) -> web.FileResponse:
    if not (folder := editor_folders().get(request.match_info["activity"])):
        raise web.HTTPNotFound
    return web.FileResponse(folder / request.match_info["file"])


@routes.post("/teacher/make/{activity}/ask")
async def ask(request: web.Request) -> web.Response:
    if not (answer := own_part(request.match_info["activity"], "answer")):
        raise web.HTTPNotFound
    shape = own_part(request.match_info["activity"], "Asked", dict)
    try:
        asked = msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise web.HTTPBadRequest(text="The form could not be read. Reload the page.") from None
    return web.json_response(answer(asked))
