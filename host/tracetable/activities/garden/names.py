"""What the things in a garden are called: shapes, colours, cars and tiles."""

from collections.abc import Sequence

from tracetable.activities.common.words import WAYS
from tracetable.language.messages import Text, _, listed, ngettext, pgettext
from tracetable_engine.garden.track import Car, Fail, Kind, Plot

SHAPES: dict[str, Text] = {
    "circle": pgettext("a shape", "circle"),
    "square": pgettext("a shape", "square"),
    "triangle": pgettext("a shape", "triangle"),
    "star": pgettext("a shape", "star"),
    "heart": pgettext("a shape", "heart"),
}
COLOURS: dict[str, Text] = {
    "red": pgettext("a car’s colour", "red"),
    "blue": pgettext("a car’s colour", "blue"),
    "yellow": pgettext("a car’s colour", "yellow"),
    "green": pgettext("a car’s colour", "green"),
    "white": pgettext("a car’s colour", "white"),
}
INITIALS: dict[str, Text] = {
    "red": pgettext("the initial of red", "R"),
    "blue": pgettext("the initial of blue", "B"),
    "yellow": pgettext("the initial of yellow", "Y"),
    "green": pgettext("the initial of green", "G"),
    "white": pgettext("the initial of white", "W"),
}
# Each is a phrase of its own, since in many languages a colour agrees with its shape.
LOOKS = {
    "red circle": _("red circle"),
    "red square": _("red square"),
    "red triangle": _("red triangle"),
    "red star": _("red star"),
    "red heart": _("red heart"),
    "blue circle": _("blue circle"),
    "blue square": _("blue square"),
    "blue triangle": _("blue triangle"),
    "blue star": _("blue star"),
    "blue heart": _("blue heart"),
    "yellow circle": _("yellow circle"),
    "yellow square": _("yellow square"),
    "yellow triangle": _("yellow triangle"),
    "yellow star": _("yellow star"),
    "yellow heart": _("yellow heart"),
    "green circle": _("green circle"),
    "green square": _("green square"),
    "green triangle": _("green triangle"),
    "green star": _("green star"),
    "green heart": _("green heart"),
    "white circle": _("white circle"),
    "white square": _("white square"),
    "white triangle": _("white triangle"),
    "white star": _("white star"),
    "white heart": _("white heart"),
}
PLOTS = {
    Kind.SLOT: _("slot for a tile"),
    Kind.ROAD: _("road"),
    Kind.MERGE: _("roads join"),
    Kind.LAP_COUNTER: _("lap counter"),
    Kind.TRANSFORM: _("change to {what}"),
    Kind.GATE: _("gate for {what}"),
    Kind.EXIT_GATE: _("exit for {what}"),
    Kind.TELEPORT: _("teleport to {cell}"),
    Kind.FINISH: _("finish"),
}


def car_names(cars: Sequence[Car]) -> list[Text]:
    """By how they set off. Those that look alike are told apart by where, or else by which way."""

    def name(car: Car) -> Text:
        alike, look = [other.cell for other in cars if other.look == car.look], LOOKS[car.look]
        if alike.count(car.cell) > 1:
            longest = _("{car} going {way} from {cell}")
            return longest.filled(car=look, way=WAYS[car.heading], cell=str(car.cell))
        return _("{car} from {cell}", car=look, cell=str(car.cell)) if alike[1:] else look

    return [name(car) for car in cars]


def plot_words(plot: Plot) -> Text:
    """A tile's name, and then its ways out."""
    parts = [PLOTS[plot.kind].filled(what=_what_it_names(plot), cell=str(plot.target))]
    if plot.to:
        parts.append(_("go {way}", way=WAYS[plot.to]))
    if plot.fail is Fail.BOUNCE:
        parts.append(_("others bounce back"))
    if plot.otherwise:
        parts.append(_("others go {way}", way=WAYS[plot.otherwise]))
    return listed(parts)


def _what_it_names(plot: Plot) -> Text:
    look = (
        LOOKS.get(f"{plot.colour} {plot.shape}")
        or SHAPES.get(plot.shape or "")
        or COLOURS.get(plot.colour or "")
    )
    if not plot.laps:
        return look or _("anyone")
    if look:
        return ngettext("{look} + {count} lap", "{look} + {count} laps", plot.laps, look=look)
    return ngettext("{count} lap", "{count} laps", plot.laps)
