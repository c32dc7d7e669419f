"""A garden's pieces: what is printed on each, and how the caption draws it."""

from tracetable.activities.common import sketch
from tracetable.activities.common.part import Part
from tracetable.activities.common.pieces import Face, Piece
from tracetable.activities.common.sketch import FRAME, Sketch
from tracetable.activities.garden.names import INITIALS, LOOKS, plot_words
from tracetable.language.messages import _
from tracetable_engine.board import HEADINGS, Cell
from tracetable_engine.garden.track import Car, Goal, Kind, Plot

STRAIGHT, JUNCTION, BEND = (
    Face(Part("garden", "road_piece", (kind,)), "middle") for kind in ("straight", "cross", "arrow")
)
KERBS = Sketch((((-25, -50), (-25, 50)), ((25, -50), (25, 50))))
BAR = Sketch(solids=(((-50, -50), (50, -50), (50, -34), (-50, -34)),))
ON_A_TILE = {
    Kind.SLOT: Sketch(text="?"),
    Kind.LAP_COUNTER: Sketch(text="+1"),
    Kind.MERGE: Sketch(text="+"),
    Kind.TELEPORT: Sketch(text="@"),
    Kind.FINISH: Sketch(solids=(((-28, -32), (28, -32), (4, 8), (18, 34), (-18, 34), (-4, 8)),)),
}


def tile_face(plot: Plot) -> Face:
    return Face(Part("garden", "tile_piece", (plot,)))


def token_face(shape: str, colour: str) -> Face:
    return Face(Part("garden", "token", (shape, colour)), "none")


def paint_face(colour: str) -> Face:
    return Face(Part("garden", "paint", (colour,)))


def plate_face(car: Car | None, goal: Goal | None) -> Face:
    return Face(Part("garden", "plate", (car and (car.shape, car.colour), goal)))


def tile_piece(symbol: str, plot: Plot, cell: Cell, *, loose: bool = False) -> Piece:
    face, turn = tile_face(plot), 0
    if plot.kind is Kind.ROAD and plot.to:
        face, turn = BEND, HEADINGS.index(plot.to)
    elif plot.kind is Kind.ROAD:
        face, turn = STRAIGHT if symbol in "-|" else JUNCTION, int(symbol == "-")
    return Piece(face, cell, plot_words(plot), tile_sketch(symbol, plot), turn, loose)


def car_piece(car: Car) -> Piece:
    name = _("the {car}", car=LOOKS[car.look])
    return Piece(
        token_face(car.shape, car.colour), car.cell, name, sketch.SHAPES[car.shape], 0, True
    )


def tile_sketch(symbol: str, plot: Plot) -> Sketch:
    if plot.kind is Kind.ROAD:
        straight = KERBS.moved(turn=int(symbol == "-")) if symbol in "-|" else Sketch(text="+")
        return (sketch.COMPASS[plot.to].moved(0.7) if plot.to else straight).on(FRAME)
    if plot.kind in ON_A_TILE:
        return ON_A_TILE[plot.kind].on(FRAME)
    named = Sketch(text=str(plot.laps) if plot.laps else INITIALS.get(plot.colour or "", ""))
    named = sketch.SHAPES[plot.shape].moved(0.64, down=6) if plot.shape else named
    return named.on(FRAME if plot.kind is Kind.TRANSFORM else BAR.on(FRAME))
