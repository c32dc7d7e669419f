"""Fits a caption to the display: five lines a page, or four of Arabic, which is taller."""

from typing import NamedTuple

from tracetable.activities.common.pictures import Sketch
from tracetable.activities.situations.forms import Caption
from tracetable.device.caption.lines import WIDTH, Line, shortened, wrap
from tracetable.language.direction import RIGHT_TO_LEFT, unmarked
from tracetable.language.language import ENGLISH, Language
from tracetable.language.messages import Text

SKETCH = 25  # dots square, when it has two lines; and half that on one


class Ruling(NamedTuple):
    lines: int
    pitch: int  # dots from one line to the next
    baseline: int  # the first line's


PLAIN, TALL = Ruling(5, 13, 9), Ruling(4, 16, 11)


class Page(NamedTuple):
    written: tuple[Line, ...]  # top first. On the first page the top one is the heading
    ruling: Ruling = PLAIN
    foot: int = 0  # how many of them stand at the bottom
    sketch: Sketch | None = None  # its text is in the pupils' language by now
    sketch_lines: int = 0
    headed: bool = False

    @property
    def lines(self) -> tuple[str, ...]:
        """The page's lines as plain text."""
        return tuple(unmarked(line.text) for line in self.written)


def most_pages(language: Language) -> int:
    """Return the most pages that a caption may take.

    Lessons are written to fit two, and most languages take more room than English.
    """
    return 2 if language.code == ENGLISH.code else 3


def pages(caption: Caption, language: Language) -> list[Page]:
    def lines_of(text: Text, room: int = WIDTH, language: Language = language) -> list[Line]:
        return wrap(language.say(text), room, language.direction)

    sketch = caption.sketch and caption.sketch._replace(text=language.say(caption.sketch.text))
    head = shortened(lines_of(caption.head), 1)
    foot = lines_of(caption.foot, WIDTH - (SKETCH + 3) * bool(sketch))
    reply = lines_of(caption.reply, language=caption.reply_in or language)
    body = [lines for lines in [reply, *map(lines_of, caption.body)] if lines]
    more = [lines for lines in map(lines_of, caption.more) if lines]
    news = lines_of(caption.news)
    is_tall = _has_arabic(head, foot, news, *body, *more)
    ruling = TALL if is_tall else PLAIN

    if len(foot) > ruling.lines - 2:  # a long choice needs the sketch's room
        foot, sketch = shortened(lines_of(caption.foot), ruling.lines - 1), None
    room = ruling.lines - len(head) - len(foot)
    if len(news) + sum(map(len, body)) <= room:
        body.insert(0, news)
    first = _as_many_as_fit(body, room)
    if not first and body:  # one long paragraph
        first, body[0] = body[0][:room], body[0][room:]
    if caption.then and len(first) < room:
        foot, room = [*foot, *shortened(lines_of(caption.then), 1)], room - 1
    tall = len(foot) > 1 or len(first) < room
    front = Page((*head, *first, *foot), ruling, len(foot), sketch, 1 + tall, headed=True)

    later = _later(body, more, (most_pages(language) - 1) * ruling.lines)
    starts = range(0, len(later), ruling.lines)
    return [front, *(Page(tuple(later[n : n + ruling.lines]), ruling) for n in starts)]


def _has_arabic(*paragraphs: list[Line]) -> bool:
    return any(RIGHT_TO_LEFT.search(line.text) for lines in paragraphs for line in lines)


def _later(body: list[list[Line]], more: list[list[Line]], room: int) -> list[Line]:
    lines = shortened([line for paragraph in body for line in paragraph], room)
    lines += _as_many_as_fit(more, room - len(lines))
    return lines or shortened(more[0] if more else [], room)


def _as_many_as_fit(paragraphs: list[list[Line]], room: int) -> list[Line]:
    """Remove from `paragraphs` as many as fit in `room` lines, and return their lines."""
    lines: list[Line] = []
    while paragraphs and len(lines) + len(paragraphs[0]) <= room:
        lines += paragraphs.pop(0)
    return lines
