"""Picks the outcomes that a prediction offers, so that nothing but thought finds the right one."""

from tracetable_engine.activity import Forecast
from tracetable_engine.varying import shuffled

FEWEST, USUAL, MOST = 4, 5, 7


def choices_for(forecast: Forecast) -> tuple[str, ...]:
    """Return the right outcome, the tempting ones, and others on either side of the right one.

    A hash decides how many come before it, so neither its place nor its size marks it.
    """
    right, order = forecast.right, list(forecast.possible)
    seed = " ".join([right, *forecast.tempting, *forecast.about.values(), *order])
    offered = [*dict.fromkeys([right, *filter(order.__contains__, forecast.tempting)])]
    place, at = shuffled(range(USUAL), seed)[0], order.index(right)
    for side, wanted in ((order[:at], place), (order[at + 1 :], USUAL - 1 - place)):
        spare = [outcome for outcome in shuffled(side, seed) if outcome not in offered]
        offered += spare[: max(0, wanted - (len(side) - len(spare)))]
    spare = [outcome for outcome in shuffled(order, seed) if outcome not in offered]
    offered += spare[: max(0, FEWEST - len(offered))]
    return tuple(sorted(offered[:MOST], key=order.index))
