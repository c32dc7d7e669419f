"""Where ◀ and ▶ take a choice: the way that they point, over the choices as they lie on the table.

The first press leaves from the question's `origin`, which never depends on its answer. With no
origin it comes in from outside the row, so ▶ begins at the left. With just two choices, or nothing
beyond the origin, it picks the end that it points to. Later presses go on, and round the ends.
"""

from math import inf

from tracetable_engine.activity import Question
from tracetable_engine.board import HEADINGS, Cell, Heading, Origin
from tracetable_engine.picture import Picture


def left_to_right(question: Question, picture: Picture) -> tuple[str, ...]:
    """Return a question's choices in the order that ▶ goes through them."""
    return tuple(sorted(question.choices, key=lambda choice: _spot(choice, question, picture)))


def moved(question: Question, picture: Picture, chosen: str | None, way: int) -> str:
    """Return the choice after a press of ◀, whose `way` is -1, or of ▶, whose `way` is 1."""
    row = left_to_right(question, picture)[::way]
    if chosen is not None:
        return row[(row.index(chosen) + 1) % len(row)]
    if len(row) == 2:
        return row[-1]
    if question.origin is None:
        return row[0]
    across, up = _spot(question.origin, question, picture)
    spots = {choice: _spot(choice, question, picture) for choice in row}
    beside = [choice for choice, (x, _) in spots.items() if way * (x - across) > 0]
    if question.is_prediction and len(beside) == len(row):  # or both arrows would pick the nearest
        return row[-1]
    in_line = [choice for choice, (x, y) in spots.items() if x == across and way * (y - up) > 0]
    return (beside or in_line or row[-1:])[0]


def _spot(what: Origin, question: Question, picture: Picture) -> tuple[float, int]:
    """Return how far to the right something lies, and then how far up.

    Numbers go by their size, and the compass goes clockwise from a left turn. The card comes after
    the compass, and anything else, such as "it never stops", comes last.
    """
    if isinstance(what, Cell):
        return what
    if isinstance(what, int) or (isinstance(question.origin, int) and what.isdecimal()):
        return int(what), 0
    if what in picture.places:
        return picture.places[what]
    if what in picture.card:
        return len(HEADINGS) + picture.card.index(what), 0
    if what in HEADINGS:
        ahead = question.origin if isinstance(question.origin, Heading) else Heading.NORTH
        return [ahead.turned(quarters) for quarters in (-1, 0, 1, 2)].index(Heading(what)), 0
    return inf, 0
