"""What every page handler needs: the room, and HTML from a template with all text escaped."""

from pathlib import Path
from typing import Any

from aiohttp import web
from jinja2 import ChoiceLoader, FileSystemLoader

from tracetable.classroom.room import Room
from tracetable.drawing import boards
from tracetable.words import pupils as words

ROOM = web.AppKey("room", Room)
_drawings = boards.templates()
assert _drawings.loader
TEMPLATES = _drawings.overlay(
    loader=ChoiceLoader([FileSystemLoader(Path(__file__).parent / "templates"), _drawings.loader])
)
TEMPLATES.globals |= {"words": words, "say": words.WORDS["page"], "boards": boards}


def page(template: str, status: int = 200, /, **values: Any) -> web.Response:
    html = TEMPLATES.get_template(template).render(values)
    return web.Response(text=html, status=status, content_type="text/html")


def regions(template: str, /, **values: Any) -> dict[str, str]:
    """Each block of a template by itself, to replace the element that has its name as an id."""
    found = TEMPLATES.get_template(template)
    context = found.new_context(values)
    return {name: "".join(block(context)) for name, block in found.blocks.items()}
