"""The guide to laying a board out: one kind of piece after another."""

from tracetable.activities.common.pieces import Piece, in_goes
from tracetable.activities.folders import presentation_of
from tracetable.table.table import Table
from tracetable_engine.game import Game


def goes(game: Game) -> list[list[Piece]]:
    return in_goes(presentation_of(game.lesson).tabletop.pieces(game.shown.state))


def laid_so_far(table: Table) -> list[list[Piece]]:
    """While the guide is open: the goes up to the one that is to be laid now."""
    if table.laying is None or not (every := goes(table.game)):
        return []
    return every[: table.laying % len(every) + 1]


def is_new_board(game: Game) -> bool:
    """Whether this game has just followed another, whose pieces are still on the table."""
    return bool(game.swapping) and game.position.before is None
