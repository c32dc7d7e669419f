"""A puzzle's goal in words, and how a drive fell short of it."""

from collections.abc import Iterator

from tracetable.activities.garden.names import COLOURS, LOOKS, SHAPES
from tracetable.language.messages import Text, _, listed, pgettext
from tracetable_engine.garden.track import Car, Goal, Status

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
    Status.FINISHED: _("The {car} is at the finish, but the goal is: {goal}."),
    Status.WITHERED: _("The {car} is stopped by a gate, but the goal is: {goal}."),
    Status.LOST: _("The {car} is out of road, but the goal is: {goal}."),
    Status.LOOPING: _("The {car} is going round and round, but the goal is: {goal}."),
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
    "shape": _("It is a {now}, but the goal is a {goal}."),
    "colour": _("It is {now}, but the goal is {goal}."),
    "laps": _("Its lap count is {now}, but the goal is {goal}."),
}
SHORT_MISSES = {
    "cell": _("The {car} ended on {now}, not {goal}."),
    "shape": _("The {car} ended as a {now}, not a {goal}."),
    "colour": _("The {car} ended {now}, not {goal}."),
    "laps": _("The {car}’s laps: {now}, not {goal}."),
}


def goal_words(goal: Goal, car: Car) -> Text:
    asked = (name for name in MORE if getattr(goal, name) is not None)
    more = listed(MORE[name].filled(goal=_value(goal, name)) for name in asked)
    return GOALS[goal.status][bool(more)].filled(car=LOOKS[car.look], more=more)


def misses(goal: Goal, car: Car, *, brief: bool) -> Iterator[Text]:
    if car.status is not goal.status:
        ending = (SHORT_ENDINGS if brief else WRONG_ENDINGS)[car.status]
        if brief and car.status is Status.FINISHED:
            ending = _("The {car} finished, but should not.")
        yield ending.filled(car=LOOKS[car.look], goal=ENDINGS[goal.status])
        return
    for name in goal.unmet(car):
        now, wanted = _value(car, name), _value(goal, name)
        miss = (SHORT_MISSES if brief else MISSES)[name]
        yield miss.filled(car=LOOKS[car.look], now=now, goal=wanted)


def _value(of: Goal | Car, name: str) -> Text:
    value = getattr(of, name)
    return {"shape": SHAPES, "colour": COLOURS}.get(name, {}).get(value, str(value))
