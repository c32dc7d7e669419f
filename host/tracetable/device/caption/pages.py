"""Fits a caption to the display: five lines a page, and two pages at most."""

from typing import NamedTuple

from tracetable.activities.common.sketch import Sketch
from tracetable.device.caption.content import Caption
from tracetable.device.caption.lettering import WIDTH, shortened, wrap
from tracetable.language.language import Language

LINES = 5
SKETCH = 25  # dots square, when it has two lines; and half that on one


class Page(NamedTuple):
    lines: tuple[str, ...]  # top first. On the first page the top one is the heading
    foot: int = 0  # how many of them stand at the bottom
    sketch: Sketch | None = None  # its text is in the pupils' language by now
    sketch_lines: int = 0
    headed: bool = False


def pages(caption: Caption, language: Language) -> list[Page]:
    say, sketch = language.say, caption.sketch
    head = shortened(wrap(say(caption.head)), 1)
    foot = shortened(wrap(say(caption.foot), WIDTH - (SKETCH + 3) * bool(sketch)), LINES - 2)
    room = LINES - len(head) - len(foot)
    body = [wrap(say(paragraph)) for paragraph in caption.body if paragraph]
    more = [wrap(say(paragraph)) for paragraph in caption.more if paragraph]
    if len(news := wrap(say(caption.news))) + sum(map(len, body)) <= room:
        body.insert(0, news)

    first = _as_many_as_fit(body, room)
    if not first and body:  # one long paragraph
        first, body[0] = body[0][:room], body[0][room:]
    second = shortened([line for paragraph in body for line in paragraph], LINES)
    second += _as_many_as_fit(more, LINES - len(second))
    second = second or _first_of(more)

    if caption.then and len(first) < room:
        foot, room = [*foot, *shortened(wrap(say(caption.then)), 1)], room - 1
    sketch = sketch and sketch._replace(text=say(sketch.text))
    tall = len(foot) > 1 or len(first) < room
    front = Page((*head, *first, *foot), len(foot), sketch, 1 + tall, headed=True)
    return [front, Page(tuple(second))] if second else [front]


def _as_many_as_fit(paragraphs: list[list[str]], room: int) -> list[str]:
    """Takes them off the list."""
    lines: list[str] = []
    while paragraphs and len(lines) + len(paragraphs[0]) <= room:
        lines += paragraphs.pop(0)
    return lines


def _first_of(paragraphs: list[list[str]]) -> list[str]:
    return shortened(paragraphs[0], LINES) if paragraphs else []
