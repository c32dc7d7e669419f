"""A garden's pieces: what is printed on each, its sketch, and which way each road lies."""

from itertools import product

from tracetable.activities.common.pictures import (
    COMPASS_SKETCHES,
    FRAME,
    RING,
    SHAPE_SKETCHES,
    Icon,
    Sketch,
)
from tracetable.activities.common.tabletop import Face, Piece
from tracetable.activities.garden.names import INITIALS, LOOKS, plot_words
from tracetable.language.messages import _
from tracetable_engine.board import HEADINGS, Cell, Heading
from tracetable_engine.garden.roads import moves
from tracetable_engine.garden.track import Car, Goal, Kind, Plot, Track

STRAIGHT, JUNCTION, BEND = (
    Face(Icon("garden", "road_piece", (kind,)), "middle") for kind in ("straight", "cross", "arrow")
)
KERBS = Sketch((((-25, -50), (-25, 50)), ((25, -50), (25, 50))))
BAR = Sketch(solids=(((-50, -50), (50, -50), (50, -34), (-50, -34)),))
CUP = Sketch(
    lines=(
        ((-18, -26), (-36, -26), (-36, -12), (-16, -4)),
        ((18, -26), (36, -26), (36, -12), (16, -4)),
        ((0, 0), (0, 30)),
        ((-16, 32), (16, 32)),
    ),
    solids=(((-18, -34), (18, -34), (18, -6), (6, 10), (-6, 10), (-18, -6)),),
)
CROSS = Sketch((((0, -48), (0, 48)), ((-48, 0), (48, 0))))
ON_A_TILE = {
    Kind.SLOT: Sketch(text="?"),
    Kind.LAP_COUNTER: Sketch(text="+1"),
    Kind.MERGE: CROSS.on(RING).moved(0.6),
    Kind.FINISH: CUP,
}


def tile_face(plot: Plot) -> Face:
    return Face(Icon("garden", "tile_piece", (plot,)))


def token_face(shape: str, colour: str) -> Face:
    return Face(Icon("garden", "token", (shape, colour)), "none")


def paint_face(colour: str) -> Face:
    return Face(Icon("garden", "paint", (colour,)))


def plate_face(car: Car | None, goal: Goal | None) -> Face:
    return Face(Icon("garden", "plate", (car and (car.shape, car.colour), goal)))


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
        token_face(car.shape, car.colour), car.cell, name, SHAPE_SKETCHES[car.shape], 0, True
    )


def tile_sketch(symbol: str, plot: Plot) -> Sketch:
    if plot.kind is Kind.ROAD:
        straight = KERBS.moved(turn=int(symbol == "-")) if symbol in "-|" else CROSS
        return (COMPASS_SKETCHES[plot.to].moved(0.7) if plot.to else straight).on(FRAME)
    if plot.kind is Kind.TELEPORT:
        return Sketch(text=str(plot.target)).on(FRAME)
    if plot.kind in ON_A_TILE:
        return ON_A_TILE[plot.kind].on(FRAME)
    named = Sketch(text=str(plot.laps) if plot.laps else INITIALS.get(plot.colour or "", ""))
    named = SHAPE_SKETCHES[plot.shape].moved(0.64, down=6) if plot.shape else named
    return named.on(FRAME if plot.kind is Kind.TRANSFORM else BAR.on(FRAME))


STRAIGHTS = {"-": (Heading.EAST, Heading.WEST), "|": (Heading.NORTH, Heading.SOUTH)}


def road_links(track: Track) -> list[tuple[Cell, Cell]]:
    """The pairs of cells joined by road: wherever a car drives, or could if it got there."""
    driven = moves(track)
    links = {
        (min(cell, other), max(cell, other))
        for cell in track.plots
        for way in HEADINGS
        if (other := cell.neighbour(way)) and other in track.plots
        if (cell, way) in driven or _leads_on(track, cell, way, other)
    }
    return sorted(links)


def _leads_on(track: Track, cell: Cell, way: Heading, other: Cell) -> bool:
    plot = track.plots[cell]
    welcome = _ends_or_turns(track.plots[other]) or _runs(track, other, way)
    return way in (plot.to, plot.otherwise) or (welcome and _runs(track, cell, way))


def _ends_or_turns(plot: Plot) -> bool:
    return bool(plot.to or plot.target) or plot.kind is Kind.FINISH


def _runs(track: Track, cell: Cell, way: Heading) -> bool:
    """Whether a road goes straight through this cell, this way."""
    plot, symbol = track.plots[cell], track.symbols[cell]
    if symbol in STRAIGHTS:
        return way in STRAIGHTS[symbol]
    between = all(cell.neighbour(it) in track.plots for it in (way, way.turned(2)))
    return between and not _ends_or_turns(plot)


def as_driven(track: Track) -> dict[Cell, str]:
    """The map's symbols, with each straight turned to lie the way that cars cross it."""
    driven, symbols = moves(track), dict(track.symbols)
    for cell in (cell for cell, symbol in track.symbols.items() if symbol in STRAIGHTS):
        along = [s for s, ways in STRAIGHTS.items() if any((cell, way) in driven for way in ways)]
        if len(along) == 1:
            symbols[cell] = along[0]
    return symbols


def tile_icon(plot: Plot) -> Icon:
    return Icon("garden", "loose_tile", (plot,))


def every_look(track: Track) -> list[Car]:
    """A car of every shape and colour that one can have on this track."""
    transforms = (plot for plot in track.legend.values() if plot.kind is Kind.TRANSFORM)
    sources: list[Car | Plot] = [*track.cars, *transforms]
    shapes = dict.fromkeys(filter(None, (source.shape for source in sources)))
    colours = dict.fromkeys(filter(None, (source.colour for source in sources)))
    return [track.cars[0]._replace(shape=s, colour=c) for s, c in product(shapes, colours)]
