"""The groundwork of a garden's code: its map, and how a car gets from one tile to the next.

It repeats the engine's `rolling.py`, once for Python and once for Scratch. Tests check that all
three agree.
"""

from collections.abc import Iterable, Mapping
from textwrap import fill

from tracetable.activities.common.code import palette as p
from tracetable.activities.common.code import walking
from tracetable.activities.common.code.tree import Block, List, OwnBlock, Variable, Word
from tracetable.activities.common.code.walking import AHEAD
from tracetable.language.messages import pgettext
from tracetable_engine.board import Cell
from tracetable_engine.garden.track import Kind, Track

SQUARE = Variable("car.square", walking.SQUARE.name)
COLOUR = Variable("car.colour", pgettext("a variable", "colour"))
SHAPE = Variable("car.shape", pgettext("a variable", "shape"))
LAPS = Variable("car.laps", pgettext("a variable", "laps"))
STATUS = Variable("car.status", pgettext("a variable", "car"))
DRIVING = Word("driving", pgettext("how a car is", "driving"))
FINISHED = Word("finished", pgettext("how a car is", "finished"))
STOPPED = Word("stopped", pgettext("how a car is", "stopped"))

_PLACE = Variable("place", pgettext("a variable", "place"))
_VISITED = List("visited", pgettext("a variable", "visits"))

CAR = """\
class Car:
    def __init__(self, colour, shape, square, heading):
        self.colour = colour
        self.shape = shape
        self.square = square
        self.heading = heading
        self.laps = 0
        self.status = "driving"
        self.visited = []

    def drive_to_next_tile(self):
        while self.status == "driving":
            ahead = next_to(self.square, self.heading)
            if ahead not in ROAD:
                self.status = "lost"
                return
            self.enter(ahead)
            if self.square in TILES:
                return

    def enter(self, square):
        self.square = square
        self.visited.append(square)
        if self.visited.count(square) > MOST_VISITS:
            self.status = "looping"
            return
        self.heading = ARROWS.get(square, self.heading)
        if square in FINISHES:
            self.status = "finished"
        if square in TELEPORTS:
            self.enter(TELEPORTS[square])

    def turn_round(self):
        self.heading = OPPOSITE[self.heading]
"""


def _arrows(track: Track) -> dict[Cell, str]:
    """The way out of each tile that has a fixed one. A gate's depends on the car."""
    plots = sorted(track.plots.items())
    return {cell: plot.to for cell, plot in plots if plot.to and "gate" not in plot.questions}


def _teleports(track: Track) -> dict[Cell, str]:
    return {cell: str(track.plots[cell].target) for cell in sorted(track.teleports)}


def tiles(track: Track) -> list[Cell]:
    """The cells at which a car halts and the trio is asked something."""
    return sorted(cell for cell, plot in track.plots.items() if plot.questions)


def _finishes(track: Track) -> list[Cell]:
    return sorted(cell for cell, plot in track.plots.items() if plot.kind is Kind.FINISH)


def in_python(track: Track) -> str:
    def constant(name: str, items: Iterable[str], brackets: str) -> str:
        text = f"{name} = {brackets[0]}{', '.join(items)}{brackets[1]}"
        return fill(text, 88, subsequent_indent=" " * (len(name) + 4)).replace("~", " ")

    def cells(name: str, members: Iterable[Cell]) -> str:
        return constant(name, (f'"{cell}"' for cell in members), "[]")

    def pairs(name: str, by_cell: Mapping[Cell, str]) -> str:
        return constant(name, (f'"{cell}":~"{value}"' for cell, value in by_cell.items()), "{}")

    lines = [
        cells("ROAD", sorted(track.plots)),
        cells("TILES", tiles(track)),
        cells("FINISHES", _finishes(track)),
        pairs("ARROWS", _arrows(track)),
        pairs("TELEPORTS", _teleports(track)),
        f"MOST_VISITS = {track.max_visits}  # to one square. A car that makes more is looping.",
        'OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}',
    ]
    return "\n".join([*lines, "", "", walking.NEXT_TO, "", CAR])


def _wear_its_look() -> Block:
    return p.scratch("looks_switchcostumeto", costume=p.joined(COLOUR, " ", SHAPE))


def _road(track: Track) -> List:
    return List("ROAD", pgettext("a variable", "road"), list(map(str, sorted(track.plots))))


def put_car(track: Track) -> OwnBlock:
    return OwnBlock(
        pgettext("a block of our own", "put a {colour} {shape} on {square} facing {way}"),
        [
            p.set_(COLOUR, p.argument("colour")),
            p.set_(SHAPE, p.argument("shape")),
            p.set_(SQUARE, p.argument("square")),
            p.call(walking.FACE, way=p.argument("way")),
            p.set_(LAPS, 0),
            p.set_(STATUS, DRIVING),
            p.empty(_VISITED),
            p.repeat(p.length_of(_road(track)), p.add(0, _VISITED)),
            walking.go_to(SQUARE),
            _wear_its_look(),
        ],
        {"colour": COLOUR.name, "shape": SHAPE.name, "square": SQUARE.name}
        | dict(walking.FACE.arguments),
        at_once=True,
    )


def _enter_square(track: Track) -> OwnBlock:
    """The block that a car runs on each square. Its lists have an item for each square of road."""

    def along_the_road(by_cell: Mapping[Cell, str]) -> list[str]:
        return [str(by_cell.get(cell, "-")) for cell in sorted(track.plots)]

    arrows = List("ARROWS", pgettext("a variable", "arrows"), along_the_road(_arrows(track)))
    jumps = List(
        "TELEPORTS", pgettext("a variable", "teleports"), along_the_road(_teleports(track))
    )
    ends = List("FINISHES", pgettext("a variable", "finishes"), list(map(str, _finishes(track))))
    visits, arrow, jump = (p.item_of(_PLACE, items) for items in (_VISITED, arrows, jumps))
    too_many = p.compare(visits, ">", track.max_visits)
    entering = p.forever(
        walking.go_to(SQUARE),
        p.set_(_PLACE, p.place_of(SQUARE, _road(track))),
        p.replace_item(_PLACE, _VISITED, p.sum_(visits, "+", 1)),
        p.if_(too_many, [p.set_(STATUS, "looping"), p.stop()]),
        p.if_(p.compare(arrow, "!=", "-"), [p.call(walking.FACE, way=arrow)]),
        p.if_(p.contains(ends, SQUARE), [p.set_(STATUS, FINISHED)]),
        p.if_(p.compare(jump, "==", "-"), [p.stop()]),
        p.set_(SQUARE, jump),
    )
    return OwnBlock(pgettext("a block of our own", "enter the square"), [entering])


def drive(track: Track) -> Block:
    halts = List("TILES", pgettext("a variable", "tiles"), list(map(str, tiles(track))))
    rolling = p.while_(
        p.compare(STATUS, "==", DRIVING),
        walking.LOOK_AHEAD,
        p.if_(p.not_(p.contains(_road(track), AHEAD)), [p.set_(STATUS, "lost"), p.stop()]),
        walking.roll(4),
        p.set_(SQUARE, AHEAD),
        p.call(_enter_square(track)),
        p.if_(p.contains(halts, SQUARE), [p.stop()]),
    )
    words = pgettext("a block of our own", "drive to the next tile")
    return p.call(OwnBlock(words, [_wear_its_look(), rolling]), "car.drive_to_next_tile()")
