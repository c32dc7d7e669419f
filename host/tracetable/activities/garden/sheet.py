"""A garden on paper."""

from itertools import product

from tracetable.activities.common.part import Part
from tracetable.activities.common.sheet import Sheet
from tracetable.activities.common.words import WAYS
from tracetable.activities.garden.buttons import tile
from tracetable.activities.garden.names import LOOKS, plot_words
from tracetable.language.messages import _, sentences
from tracetable_engine.board import SIDE
from tracetable_engine.garden.track import ROADS, Car, Kind, Plot, Track

START = _("The {car} starts on {cell}, facing {way}.")
COLUMNS = [_("car and square"), _("gets through?"), _("way out"), _("laps"), _("shape and colour")]
WRITING = _("Write one line of your trace each time a tile checks, counts or changes a car.")
NO_GATE = _("Follow the car’s way with a finger. What happened to it on each tile?")


def sheet(track: Track) -> Sheet:
    named = [p for s, p in track.legend.items() if s not in ROADS and p.kind is not Kind.SLOT]
    laps = range(1, max([SIDE, *(plot.laps or 0 for plot in named)]) + 1)
    return Sheet(
        start=sentences(
            START.filled(car=LOOKS[car.look], cell=str(car.cell), way=WAYS[car.heading])
            for car in track.cars
        ),
        swap=_("Pass the cards on between levels."),
        writing=WRITING,
        columns=COLUMNS,
        closing="" if any("gate" in plot.questions for plot in named) else NO_GATE,
        tokens=[Part("garden", "sprout", (car,)) for car in every_look(track)],
        numbers=laps if any(plot.kind is Kind.LAP_COUNTER for plot in named) else (),
        tray=[tile(track.legend[symbol]) for symbol in track.tray],
        legend=[(tile(plot), plot_words(plot)) for plot in named],
        names=[(symbol, plot_words(track.legend[symbol])) for symbol in dict.fromkeys(track.tray)],
    )


def every_look(track: Track) -> list[Car]:
    """A token for whatever a car can become."""
    transforms = (plot for plot in track.legend.values() if plot.kind is Kind.TRANSFORM)
    sources: list[Car | Plot] = [*track.cars, *transforms]
    shapes = dict.fromkeys(filter(None, (source.shape for source in sources)))
    colours = dict.fromkeys(filter(None, (source.colour for source in sources)))
    return [track.cars[0]._replace(shape=s, colour=c) for s, c in product(shapes, colours)]
