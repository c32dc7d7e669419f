"""A garden's answer buttons."""

from tracetable.activities.common.buttons import COMPASS, NUMBERS, Buttons
from tracetable.activities.common.part import Part
from tracetable.activities.garden.names import plot_words
from tracetable.language.messages import _
from tracetable_engine.activity import Question
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.track import COLOURS, SHAPES, Plot

BUTTONS = {
    "way": COMPASS,
    "laps": NUMBERS,
    "shape": Buttons(icons={shape: Part("garden", "look", (shape, None)) for shape in SHAPES}),
    "colour": Buttons(icons={colour: Part("garden", "look", (None, colour)) for colour in COLOURS}),
}


def tile(plot: Plot) -> Part:
    return Part("garden", "loose_tile", (plot,))


def buttons(drive: Drive, question: Question) -> Buttons:
    build, track = drive.build, drive.track
    if build and build.picking:
        laid = {name: track.plots[cell] for name, cell in build.laid.items()}
        return Buttons(
            "tray",
            icons={name: tile(plot) for name, plot in laid.items()},
            notes={name: plot_words(plot) for name, plot in laid.items()},
        )
    if not (build and build.slot):
        return BUTTONS.get(question.name, Buttons())
    return Buttons(
        "tray",
        icons={symbol: tile(track.legend[symbol]) for symbol in question.choices},
        notes={track.symbols[build.slot]: _("(here now)")},
        order=sorted(question.choices, key=track.tray.index),
    )
