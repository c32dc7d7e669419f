"""The guide that helps a trio to lay a board out, one kind of piece at a time."""

from tracetable.activities.common.tabletop import Piece
from tracetable.activities.folders import presentation_of
from tracetable.table.table import Table
from tracetable_engine.game import Game, Phase


def laying_steps(game: Game) -> list[list[Piece]]:
    """The board's pieces in groups. Those with the same name and sketch are laid in one step."""
    steps: list[list[Piece]] = []
    for piece in presentation_of(game.lesson).tabletop.pieces(game.shown.state):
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
    if table.laying is None or not (steps := laying_steps(table.game)):
        return []
    return steps[: table.laying % len(steps) + 1]


def is_new_board(game: Game) -> bool:
    """Whether this game has just followed another, whose pieces are still on the table."""
    return bool(game.swapping) and game.position.before is None


def is_yet_to_lay(table: Table) -> bool:
    """Whether the game has no answer yet, and has a board of pieces to lay out."""
    untouched = table.game.position.before is None and table.phase is not Phase.PAUSED
    return untouched and len(laying_steps(table.game)) > 1
