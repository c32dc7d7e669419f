"""A flowchart's variants: other numbers in its boxes, and other starts that take the same ways."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice, pairwise, product

from tracetable_engine.flowchart.chart import STOP, Box, Chart
from tracetable_engine.varying import Variation, shuffled

NUDGES = (-2, -1, 1, 2)
MOST_CHANGED = 2  # boxes, since on a real table each has to be written on a blank piece
DEALS = 40  # of starts, for each set of boxes
Route = tuple[tuple[str, int], ...]
Way = tuple[tuple[str, bool], ...]  # each box, and whether n was the very number that it tests for
Routes = dict[Way, list[Route]]


def others(chart: Chart) -> Iterator[Chart]:
    own = [tuple(chart.route(start)) for start in dict.fromkeys(chart.starts)]
    ways, seen = [_way(chart, route) for route in own], {_answers(chart, own)}
    for deal, (other, routes) in enumerate(_fitting_charts(chart, ways)):
        left = {way: shuffled(routes[way], deal) for way in ways}
        # The first start brings the idea in, so it keeps its way. So does one that comes twice.
        rest = shuffled(ways[1:], deal) if len(own) == len(chart.starts) else ways[1:]
        dealt = tuple(left[way].pop() for way in [ways[0], *rest])
        starts = {old[0][1]: new[0][1] for old, new in zip(own, dealt, strict=True)}
        varied = replace(other, starts=tuple(starts[start] for start in chart.starts))
        answers = _answers(chart, dealt)
        is_alike = varied.number_line == chart.number_line and _undoes(dealt) >= _undoes(own)
        if is_alike and answers not in seen:
            seen.add(answers)
            yield varied


def _fitting_charts(chart: Chart, ways: list[Way]) -> Iterator[tuple[Chart, Routes]]:
    """The renumbered charts that have enough starts for these ways, `DEALS` times over."""
    fit = []
    for other in _renumbered(chart):
        routes = _routes(other, chart.number_line, max(map(len, ways)) + 1)
        if all(len(routes[way]) >= ways.count(way) for way in ways):
            fit.append((other, routes))
            yield other, routes
    for _ in range(1, DEALS):
        yield from fit


def _renumbered(chart: Chart) -> Iterator[Chart]:
    nudged = {name: list(_nudged(chart.boxes[name])) for name in sorted(chart.boxes)}
    changes = [
        dict(zip(names, boxes, strict=True))
        for count in range(1, MOST_CHANGED + 1)
        for names in combinations(nudged, count)
        for boxes in product(*(nudged[name] for name in names))
    ]
    charts = (
        replace(chart, boxes={**chart.boxes, **changed_boxes})
        for changed_boxes in [*shuffled(changes), {}]
    )
    twins = _twins(chart)
    return (other for other in charts if _twins(other) >= twins)


def _twins(chart: Chart) -> set[tuple[str, str]]:
    """The pairs of boxes that share a number, as in "while n ≥ 3, take 3". Variants keep them."""
    numbers = {name: _number(box) for name, box in chart.boxes.items() if any(_nudged(box))}
    return {(a, b) for a, b in combinations(sorted(numbers), 2) if numbers[a] == numbers[b]}


def _number(box: Box) -> int | None:
    return box.says.right if box.says.left is None else box.says.left


def _nudged(box: Box) -> Iterator[Box]:
    """The box with slightly different numbers. One that multiplies or adds 0 is left alone."""
    says, least = box.says, 0 if box.is_test else 1
    number = _number(box)
    if number is None or number < least or says.sign == "*":
        return
    for new in (number + by for by in NUDGES if number + by >= least):
        changed = replace(says, right=new) if says.left is None else replace(says, left=new)
        yield replace(box, says=changed)


def _routes(chart: Chart, line: range, longest: int) -> Routes:
    """Each start's route, by its way, if it reaches stop without leaving the number line."""
    routes: Routes = defaultdict(list)
    for start in line:
        route = tuple(islice(chart.route(start), longest))
        if route[-1][0] == STOP and all(n in line for _, n in route):
            routes[_way(chart, route)].append(route)
    return routes


def _answers(chart: Chart, routes: Iterable[Route]) -> tuple[tuple[str, int | None], ...]:
    """The answers that these routes ask for: each box, and what n becomes there."""
    steps = (step for route in routes for step in pairwise(route))
    return tuple((name, None if chart.boxes[name].is_test else n) for (name, _), (_, n) in steps)


def _undoes(routes: Iterable[Route]) -> bool:
    """Whether every start comes out as it went in."""
    return all(route[0][1] == route[-1][1] for route in routes)


def _way(chart: Chart, route: Route) -> Way:
    boxes = ((name, chart.boxes[name], n) for name, n in route[:-1])
    return tuple(
        (name, box.is_test and n in (box.says.left, box.says.right)) for name, box, n in boxes
    )


VARIATION = Variation(others)
