"""How a board is laid out: what is on its overlay, and the guide that leads a trio through it."""

from collections.abc import Sequence
from functools import lru_cache

from tracetable.activities.common.tabletop import Piece
from tracetable.activities.folders import presentation_of
from tracetable.language.messages import _
from tracetable.table.table import Table
from tracetable_engine.board import SIDE
from tracetable_engine.game import Game, Phase
from tracetable_engine.lesson import Lesson, read_lesson

FEW = 4  # a board with more pieces than this that never move has them on an overlay
MOST_ROWS = SIDE - 1  # as many as fit on A4 or Letter at the standard pitch
MOST_COVERED = 2  # of an overlay's pieces, by those of a variant
OVERLAY = _("the overlay")


def overlay_of(lesson: Lesson) -> Sequence[Piece]:
    """The pieces that are printed on this lesson's overlay. Empty if it has none."""
    return _overlay_of(lesson.text, lesson.id)


@lru_cache(maxsize=256)  # a Mend's takes a look at every program that it can become
def _overlay_of(text: str, id: str) -> Sequence[Piece]:
    lesson = read_lesson(text, id)
    fixed = presentation_of(lesson).tabletop.fixed(lesson)
    fixed = [piece for piece in fixed if not piece.face.is_a_number]
    lower = [piece for piece in fixed if piece.cell.row < MOST_ROWS]
    upper = [piece for piece in fixed if piece.cell.row >= SIDE - MOST_ROWS]
    return max(upper, lower, key=len) if len(fixed) > FEW else []


def overlay_under(table: Table, pieces: Sequence[Piece]) -> list[Piece]:
    """Those of a table's pieces that are on an overlay.

    Nobody has printed a variant or a challenge, so they are laid from the box. But a variant lies
    on its lesson's overlay if a piece or two can hide the difference.
    """
    lesson = table.game.lesson
    original = table.library.read(lesson.id) if lesson.variant else lesson
    if not original or lesson.made_by:
        return []
    printed = {(it.cell, it.face, it.turn) for it in overlay_of(original)}
    showing = [it for it in pieces if (it.cell, it.face, it.turn) in printed]
    is_filled = {cell for cell, *_look in printed} <= {piece.cell for piece in pieces}
    return showing if is_filled and len(printed) - len(showing) <= MOST_COVERED else []


def laying_steps(table: Table) -> list[list[Piece]]:
    """The board's pieces in groups: the overlay, and then those with the same name and sketch."""
    pieces = pieces_of(table.game)
    printed = overlay_under(table, pieces)
    steps = [[piece._replace(name=OVERLAY, sketch=None) for piece in printed]] if printed else []
    for piece in (piece for piece in pieces if piece not in printed):
        alike = (
            step for step in steps if (step[0].name, step[0].sketch) == (piece.name, piece.sketch)
        )
        if step := next(alike, None):
            step.append(piece)
        else:
            steps.append([piece])
    return steps


def laid_so_far(table: Table) -> list[list[Piece]]:
    """The guide's steps, up to and including the current one. Empty if the guide is closed."""
    if table.laying is None or not (steps := laying_steps(table)):
        return []
    return steps[: table.laying % len(steps) + 1]


def is_new_board(game: Game) -> bool:
    """Whether this game has just followed another, whose pieces are still on the table."""
    return bool(game.swapping) and game.position.before is None


def is_yet_to_lay(table: Table) -> bool:
    """Whether the game has no answer yet, and has a board of pieces to lay out."""
    untouched = table.game.position.before is None and table.phase is not Phase.PAUSED
    return untouched and len(pieces_of(table.game)) > 1


def pieces_of(game: Game) -> list[Piece]:
    return presentation_of(game.lesson).tabletop.pieces(game.shown.state)
