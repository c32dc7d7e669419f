"""A garden on a screen: a page's buttons, the layout that `board.svg` needs, and a terminal."""

from collections.abc import Mapping

from tracetable.activities.common.pictures import Icon
from tracetable.activities.common.presentation import COMPASS, NUMBERS, Buttons
from tracetable.activities.garden.names import INITIALS, LOOKS, plot_words
from tracetable.activities.garden.pieces import tile_icon
from tracetable.language.messages import Text, _, sentences
from tracetable_engine.activity import Question
from tracetable_engine.board import SIDE, Cell
from tracetable_engine.garden.picture import unused
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.shelves import plots_in_play, shelves
from tracetable_engine.garden.track import COLOURS, ROADS, SHAPES, Car, Kind, Status, Track

BUTTONS = {
    "way": COMPASS,
    "laps": NUMBERS,
    "shape": Buttons(icons={shape: Icon("garden", "look", (shape, None)) for shape in SHAPES}),
    "colour": Buttons(icons={colour: Icon("garden", "look", (None, colour)) for colour in COLOURS}),
}


def buttons(drive: Drive, question: Question) -> Buttons:
    build, track = drive.build, drive.track
    if question.is_prediction:
        return _outcomes(track, question)
    if build and build.picking:
        laid = {name: track.plots[cell] for name, cell in build.laid.items()}
        return Buttons(
            "tray",
            icons={name: tile_icon(plot) for name, plot in laid.items()},
            notes={name: plot_words(plot) for name, plot in laid.items()},
        )
    if not (build and build.slot):
        return BUTTONS.get(question.name, Buttons())
    return Buttons(
        "tray",
        icons={symbol: tile_icon(track.legend[symbol]) for symbol in question.choices},
        notes={track.symbols[build.slot]: _("(here now)")},
        order=sorted(question.choices, key=track.tray.index),
    )


def _outcomes(track: Track, question: Question) -> Buttons:
    """The buttons for how a car ends. A cell has its tile's picture, if it has one."""
    if (asking := question.about["asking"]) != "cell":
        return BUTTONS[asking]
    plots = {str(cell): plot for cell, plot in track.plots.items() if plot.kind is not Kind.ROAD}
    return Buttons(
        icons={cell: tile_icon(plots[cell]) for cell in question.choices if cell in plots}
    )


def lap_circles(drive: Drive, counted: int) -> range:
    """The lap numbers to draw, seven at a time: up to the race's laps, or those counted if more.

    Where the laps may be predicted, the whole row is drawn, so that its end gives nothing away.
    """
    plan = drive.plan
    if not shelves(plan).laps:
        return range(0)
    named = [*(plot.laps for plot in plots_in_play(plan)), *(goal.laps for goal in plan.goals)]
    race = SIDE if drive.track.one_at_a_time else max(filter(None, named), default=SIDE)
    skipped = max(counted - 1, 0) // SIDE * SIDE
    return range(skipped + 1, max(race, counted) + 1)[:SIDE]


def tile_cells(drive: Drive) -> list[Cell]:
    """The cells that are drawn as tiles. A road counts as one if it lies in a slot."""
    return [cell for cell, plot in drive.plan.plots.items() if plot.kind is not Kind.ROAD]


def parking(cars: tuple[Car, ...], car: int, on_a_tile: bool) -> tuple[int, int, float]:
    """How far right and down from the middle of its cell a car stands, and its size there."""
    crowd = [n for n, other in enumerate(cars) if other.cell == cars[car].cell]
    if not crowd[1:]:
        on_the_road = (0, 0, 1) if cars[car].status is Status.RUNNING else (16, 0, 0.8)
        return (24, -22, 0.62) if on_a_tile else on_the_road
    along = round(48 * crowd.index(car) / (len(crowd) - 1)) - 24
    return (28, along, 0.52) if on_a_tile else (along, 0, 0.66)


def trail(drive: Drive, car: int) -> tuple[Cell, ...]:
    """Every cell of the roll that has just ended, with any teleport on the way."""
    return (
        (drive.trails[car][0], *drive.entered[car]) if drive.trails and drive.entered[car] else ()
    )


def glyphs(drive: Drive) -> Mapping[Cell, Text]:
    """The board on a terminal: the lesson's own map, with its shelves and cars."""
    shelf, left = shelves(drive.plan), unused(drive.build) if drive.build else ()
    return {
        **{cell: str(laps) for laps, cell in enumerate(shelf.laps, 1)},
        **{cell: INITIALS[colour] for colour, cell in shelf.paints.items()},
        **{cell: tile for tile, cell in shelf.tray.items() if tile in left},
        **drive.track.symbols,
        **_numbered_cars(drive),
    }


def _numbered_cars(drive: Drive) -> dict[Cell, str]:
    """Where there are several cars, each one's cell shows its number in the legend."""
    cells = dict.fromkeys((car.cell for car in drive.cars if drive.cars[1:]), "@")
    for number, car in enumerate(drive.cars if cells else (), 1):
        cells[car.cell] += str(number)
    under = {cell: tile for cell, tile in drive.track.symbols.items() if tile not in ROADS}
    return {cell: cars + under.get(cell, "") for cell, cars in cells.items()}


def legend(drive: Drive) -> list[Text]:
    """What the map's letters and the cars' numbers stand for."""
    plots = drive.track.legend.items()
    cars = [sentences([f"@{n}", LOOKS[car.look]]) for n, car in enumerate(drive.cars, 1)]
    return cars * (len(cars) > 1) + [
        sentences([symbol, plot_words(plot)]) for symbol, plot in plots if symbol not in ROADS
    ]
