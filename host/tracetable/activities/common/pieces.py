"""The things of card that lie on a real table: pieces with a window for a lamp, and tokens."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tracetable.activities.common.part import Part
from tracetable.activities.common.sketch import Sketch
from tracetable.language.messages import Text, _
from tracetable_engine.board import SIDE, Cell


class Face(NamedTuple):
    """What is printed on a piece. Two pieces with the same face are alike in the box."""

    part: Part
    window: Literal["low", "middle", "none"] = "low"  # a token has none, and stands beside one


class Piece(NamedTuple):
    face: Face
    cell: Cell
    name: Text = ""  # pieces with the same name and sketch are laid in one go
    sketch: Sketch | None = None
    turn: int = 0  # quarters, clockwise
    loose: bool = False  # no part of an overlay, mostly because pupils move it as they play

    @property
    def is_on_the_grid(self) -> bool:
        """A flowchart's arrow may run along the north edge, just off it."""
        return self.cell.row < SIDE

    @property
    def place(self) -> Text:
        if self.is_on_the_grid:
            return str(self.cell)
        return _("the edge above {cell}", cell=str(Cell(self.cell.column, SIDE - 1)))


BLANK = Face(Part("common", "blank"))


def number(n: int) -> Face:
    return Face(Part("common", "number", (n,)))


def flag(wanted: Text | int = "", way: str | None = None) -> Face:
    """It marks a goal: a place, a number or a heading."""
    return Face(Part("common", "flag", (wanted, way)), "none")


def differing(one: Sequence[Piece], other: Sequence[Piece]) -> list[Cell]:
    """The cells of the grid on which two layouts do not have the same."""
    was, now = ([(it.cell, it.face, it.turn) for it in layout] for layout in (one, other))
    return sorted({it[0] for it in (*was, *now) if (it in was) != (it in now) and it[0].row < SIDE})


def in_goes(pieces: Sequence[Piece]) -> list[list[Piece]]:
    goes: list[list[Piece]] = []
    for piece in pieces:
        alike = (go for go in goes if (go[0].name, go[0].sketch) == (piece.name, piece.sketch))
        if go := next(alike, None):
            go.append(piece)
        else:
            goes.append([piece])
    return goes
