"""A garden on a real table: its track, the shelves on its grass, and a card for what it asks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import ClassVar

from tracetable.activities.common.pictures import (
    COMPASS_SKETCHES,
    FRAME,
    SHAPE_SKETCHES,
    Icon,
    Sketch,
)
from tracetable.activities.common.tabletop import (
    TO_WHAT,
    WHERE,
    CardLabel,
    Face,
    ListEntry,
    Piece,
    QuestionCard,
    Tabletop,
    number,
)
from tracetable.activities.common.words import NO, YES
from tracetable.activities.garden import pieces
from tracetable.activities.garden.names import COLOURS, INITIALS, LOOKS, SHAPES, plot_words
from tracetable.activities.garden.pieces import as_driven, every_look, tile_icon
from tracetable.language.messages import Text, _
from tracetable_engine.activity import Question
from tracetable_engine.board import HEADINGS, SIDE
from tracetable_engine.garden.picture import unused
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.shelves import questions_in, shelves
from tracetable_engine.garden.track import Kind, Plot, Track
from tracetable_engine.garden.workshop import tiles_of
from tracetable_engine.lesson import Lesson
from tracetable_engine.picture import Mark

ASKS = {
    "tile": _("Which tile?"),
    "drive": _("Drive on: press ●"),
    "shape": _("New shape?"),
    "colour": _("New colour?"),
    "laps": _("How many laps now?"),
    "gate": _("Through the gate?"),
    "way": _("Leaves N, E, S or W?"),
    "mend": _("Goal missed: ● to mend"),
}
SHARED = (  # the choices or the colour tell these pairs apart
    CardLabel(_("Changes to?"), names=("shape", "colour")),
    CardLabel(_("Drive, or mend: ●"), names=("drive", "mend")),
)
ROADS_TO_MAKE = 24  # arrows, with which a trio lays a road of its own


class GardenTabletop(Tabletop[Track, Drive]):
    make_labels: ClassVar = {"place": WHERE, "lay": TO_WHAT}

    def card(self, lesson: Lesson) -> QuestionCard:
        return _card(lesson.setup)

    def pieces(self, state: Drive) -> list[Piece]:
        plan, symbols = state.plan, as_driven(state.track)
        laid = state.build.laid.values() if state.build else ()
        return [
            *(pieces.tile_piece(symbol, plan.plots[c], c) for c, symbol in as_driven(plan).items()),
            *_on_the_shelves(state),
            *(pieces.tile_piece(symbols[c], state.track.plots[c], c, loose=True) for c in laid),
            *map(pieces.car_piece, state.cars),
        ]

    def spares(self, setup: Track) -> list[Face]:
        return [pieces.token_face(car.shape, car.colour) for car in every_look(setup)]

    def lights(self, setup: Track) -> list[tuple[Sequence[str], Text]]:
        shelf, is_painted = shelves(setup), "colour" in questions_in(setup)
        colours = [*COLOURS] if is_painted else sorted({car.colour for car in setup.cars})
        meanings: list[tuple[object, Sequence[str], Text]] = [
            (colours, colours, _("A car shines in its own colour")),
            (setup.slots, [Mark.POINTED], _("On a slot: the one to fill")),
            (shelf.laps, [Mark.COUNTED], _("On a number: the laps done")),
            (shelf.plates[1:], [Mark.POINTED], _("On a car’s card: it is asked about")),
        ]
        return [(lights, meaning) for used, lights, meaning in meanings if used]

    def predicting(self, lesson: Lesson) -> Text:
        if "laps" in questions_in(lesson.setup):
            return _("Where will the car end up, or with how many laps? For 0, pick its square.")
        return _("Where will the car end up, or as what?")

    def tip(self, setup: Track) -> Text:
        return _("To change a tile: pause, then back.") if setup.slots else ""

    def stock(self) -> list[Face]:
        looks = [*((shape, None) for shape in SHAPES), *((None, colour) for colour in COLOURS)]
        kinds = (Kind.TRANSFORM, Kind.GATE)
        named = [Plot(kind, None, *look) for kind, look in product(kinds, looks)]
        plain = [Plot(kind) for kind in Kind if kind is not Kind.ROAD] + [Plot(Kind.SLOT)] * 3
        plain += [Plot(Kind.FINISH)] * 2 + [Plot(Kind.MERGE, way) for way in HEADINGS]
        return [
            *map(pieces.paint_face, COLOURS),
            *[pieces.STRAIGHT] * 18,
            *[pieces.BEND] * 8,
            *[pieces.JUNCTION] * 2,
            *map(pieces.tile_face, named + plain),
            *[pieces.plate_face(None, None)] * 4,
            *(pieces.token_face(*look) for look in product(SHAPES, COLOURS)),
        ]

    def sketch(self, setup: Track, question: Question, choice: str) -> Sketch | None:
        if question.name == "tile":
            return pieces.tile_sketch(choice, setup.legend[choice])
        if question.name == "colour":
            return Sketch(text=INITIALS[choice]).on(FRAME)
        return SHAPE_SKETCHES.get(choice) or COMPASS_SKETCHES.get(choice)

    def tool(self, draft: Track, name: str) -> ListEntry:
        plots = [draft.legend[symbol] for symbol in tiles_of(draft)]
        how = _("Fill the blinking square: N, E, S or W for a road, or a tile’s number.")
        return ListEntry("", [CardLabel(plot_words(plot), tile_icon(plot)) for plot in plots], how)

    def materials(self, draft: Track) -> list[Face]:
        tiles = [
            pieces.tile_face(draft.legend[symbol])
            for symbol in draft.spare
            if symbol in tiles_of(draft)
        ]
        return [*tiles, *[pieces.BEND] * ROADS_TO_MAKE]


@lru_cache(maxsize=64)  # it is wanted for every frame that follows a press
def _card(plan: Track) -> QuestionCard:
    asked = questions_in(plan)
    asks = [CardLabel(text, names=(name,)) for name, text in ASKS.items() if name in asked]
    if plan.slots[1:]:  # a tile to lay, or which of several to change
        asks[0] = CardLabel(ASKS["tile"], names=("tile", "slot"))
    for shared in SHARED:  # until there is a lamp left for the swap
        sharing = [label for label in asks if label.names[0] in shared.names]
        if len(asks) >= SIDE and sharing[1:]:
            asks = [shared if it is sharing[0] else it for it in asks if it is not sharing[1]]
    verdicts = [CardLabel(YES), CardLabel(NO)] if "gate" in asked else [None, None]
    shapes = [CardLabel(text, Icon("garden", "look", (it, None))) for it, text in SHAPES.items()]
    colours = [CardLabel(text, Icon("garden", "look", (None, it))) for it, text in COLOURS.items()]
    looks = shapes if "shape" in asked else colours if "colour" in asked else []
    return QuestionCard(asks, [*verdicts, *looks])


def _on_the_shelves(drive: Drive) -> Iterator[Piece]:
    plan, shelf = drive.plan, shelves(drive.plan)
    for n, cell in enumerate(shelf.laps, 1):
        yield Piece(
            number(n), cell, _("the numbers {first} to {last}, in order", first=1, last=SIDE)
        )
    for colour, cell in shelf.paints.items():
        yield Piece(pieces.paint_face(colour), cell, _("paints: red, blue, yellow, green, white"))
    for n, (cell, car) in enumerate(zip(shelf.plates, plan.cars, strict=False)):
        face = pieces.plate_face(car, plan.goals[n] if plan.goals else None)
        yield Piece(face, cell, _("the plate of the {car}", car=LOOKS[car.look]))
    for symbol in unused(drive.build).elements() if drive.build else ():
        if symbol in shelf.tray:
            yield pieces.tile_piece(symbol, plan.legend[symbol], shelf.tray[symbol], loose=True)
