"""What a garden's shapes, colours, cars, tiles and goals are called, and how a goal was missed."""

from collections.abc import Iterator, Sequence

from tracetable.activities.common.words import WAYS
from tracetable.language.messages import Message, Text, _, listed, ngettext, pgettext
from tracetable_engine.garden.track import Car, Fail, Goal, Kind, Plot, Status, Track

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
# Each begins with the words that are printed on the tile, which are in `parts.svg`.
PLOTS = {
    Kind.SLOT: pgettext("on a tile", "slot"),
    Kind.ROAD: _("road"),
    Kind.MERGE: _("roads join"),
    Kind.LAP_COUNTER: _("lap counter"),
    Kind.TRANSFORM: _("change to {what}"),
    Kind.GATE: _("gate for {what}"),
    Kind.EXIT_GATE: _("exit for {what}"),
    Kind.TELEPORT: _("jump to {cell}"),
    Kind.FINISH: _("finish"),
}


def car_names(cars: Sequence[Car]) -> list[Text]:
    """Each car's name: its first look, with its start and then its heading if others are alike."""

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


# For each ending: the goal when that is all there is to it, and when more is asked.
GOALS = {
    Status.FINISHED: (
        _("Goal: the {car} ends up at the finish."),
        _("Goal: the {car} ends up at the finish, {more}."),
    ),
    Status.WITHERED: (
        _("Goal: the {car} ends up stopped by a gate."),
        _("Goal: the {car} ends up stopped by a gate, {more}."),
    ),
    Status.LOST: (
        _("Goal: the {car} ends up out of road."),
        _("Goal: the {car} ends up out of road, {more}."),
    ),
    Status.LOOPING: (
        _("Goal: the {car} ends up going round and round."),
        _("Goal: the {car} ends up going round and round, {more}."),
    ),
}
ENDINGS = {
    Status.FINISHED: pgettext("a goal", "at the finish"),
    Status.WITHERED: pgettext("a goal", "stopped by a gate"),
    Status.LOST: pgettext("a goal", "out of road"),
    Status.LOOPING: pgettext("a goal", "going round and round"),
}
WRONG_ENDINGS = {
    Status.FINISHED: _("The {car} reached the finish, but the goal is: {goal}."),
    Status.WITHERED: _("The {car} was stopped by a gate, but the goal is: {goal}."),
    Status.LOST: _("The {car} ran out of road, but the goal is: {goal}."),
    Status.LOOPING: _("The {car} went round and round, but the goal is: {goal}."),
}
SHORT_ENDINGS = {
    Status.FINISHED: _("The {car} finished."),
    Status.WITHERED: _("The {car} was stopped by a gate."),
    Status.LOST: _("The {car} ran out of road."),
    Status.LOOPING: _("The {car} goes round for ever."),
}
MORE = {
    "cell": pgettext("a goal", "on {goal}"),
    "shape": pgettext("a goal", "as a {goal}"),
    "colour": pgettext("a goal", "coloured {goal}"),
    "laps": pgettext("a goal", "with a lap count of {goal}"),
}
MISSES = {
    "cell": _("The {car} ended on {now}, but the goal is {goal}."),
    "shape": _("The {car} ended as a {now}, but the goal is a {goal}."),
    "colour": _("The {car} ended {now}, but the goal is {goal}."),
    "laps": _("The {car} ended with a lap count of {now}, but the goal is {goal}."),
}
SHORT_MISSES = {
    "cell": _("The {car} ended on {now}. Goal: {goal}."),
    "shape": _("The {car} ended as a {now}. Goal: {goal}."),
    "colour": _("The {car} ended {now}. Goal: {goal}."),
    "laps": _("The {car}’s laps: {now}. Goal: {goal}."),
}


def goal_words(plan: Track) -> Iterator[Text]:
    for goal, car in zip(plan.goals, car_names(plan.cars), strict=False):
        asked = (name for name in MORE if getattr(goal, name) is not None)
        more = listed(MORE[name].filled(goal=_value(goal, name)) for name in asked)
        yield GOALS[goal.status][bool(more)].filled(car=car, more=more)


def misses(plan: Track, ended: tuple[Car, ...], *, brief: bool) -> Iterator[Text]:
    """Each way in which the cars missed their goals.

    Cars are named as their goals name them. A lone car with the wrong ending goes by its last look.
    """
    for goal, called, car in zip(plan.goals, car_names(plan.cars), ended, strict=False):
        if car.status is Status.RUNNING:  # an earlier car has missed, so this one never set off
            continue
        if car.status is not goal.status:
            yield _wrong_ending(car.status, brief=brief).filled(
                car=called if ended[1:] else LOOKS[car.look], goal=ENDINGS[goal.status]
            )
            continue
        for name in goal.unmet(car):
            miss = (SHORT_MISSES if brief else MISSES)[name]
            yield miss.filled(car=called, now=_value(car, name), goal=_value(goal, name))


def _wrong_ending(status: Status, *, brief: bool) -> Message:
    if brief and status is Status.FINISHED:
        return _("The {car} finished, but should not.")
    return (SHORT_ENDINGS if brief else WRONG_ENDINGS)[status]


def _value(of: Goal | Car, name: str) -> Text:
    value = getattr(of, name)
    return {"shape": SHAPES, "colour": COLOURS}.get(name, {}).get(value, str(value))
