"""A puzzle's goal in words, and how a drive fell short of it."""

from collections.abc import Iterator

from tracetable.activities.garden.names import COLOURS, LOOKS, SHAPES, car_names
from tracetable.language.messages import Message, Text, _, listed, pgettext
from tracetable_engine.garden.track import Car, Goal, Status, Track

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
    "cell": _("The {car} ended on {now}, not {goal}."),
    "shape": _("The {car} ended as a {now}, not a {goal}."),
    "colour": _("The {car} ended {now}, not {goal}."),
    "laps": _("The {car}’s laps: {now}, not {goal}."),
}


def goal_words(plan: Track) -> Iterator[Text]:
    for goal, car in zip(plan.goals, car_names(plan.cars), strict=False):
        asked = (name for name in MORE if getattr(goal, name) is not None)
        more = listed(MORE[name].filled(goal=_value(goal, name)) for name in asked)
        yield GOALS[goal.status][bool(more)].filled(car=car, more=more)


def misses(plan: Track, ended: tuple[Car, ...], *, brief: bool) -> Iterator[Text]:
    """A car is called what its goal calls it. One that is alone is stopped as what it became."""
    for goal, called, car in zip(plan.goals, car_names(plan.cars), ended, strict=False):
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
