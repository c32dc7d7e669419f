"""A flowchart in Think mode: one start's result, by the rules and by wrong ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tracetable_engine.activity import NEVER, Forecast, Question, Rounds
from tracetable_engine.flowchart.chart import FAR, START, STOP, Box, Chart, Expression
from tracetable_engine.flowchart.picture import picture
from tracetable_engine.flowchart.rules import ChartRun

NEAR = 4  # how far from the result the other numbers on offer may lie
OR_EQUAL = {"<": "<=", ">": ">="}


def forecast(run: ChartRun, may_be_broken: bool) -> Forecast:
    chart, start, line = run.chart, run.start, run.chart.number_line
    route = _route(chart, start)
    ends = route[-1][0] == STOP and all(n in line for _, n in route)
    tempting: dict[int, str | None] = {}
    for rule, result in _by_wrong_rules(chart, route):
        if result is not None and result in line:
            tempting.setdefault(result, rule)
    goal = chart.goal[len(run.outputs) :][:1]
    tempting = dict.fromkeys(goal) | tempting
    middle = route[-1][1] if ends else (*goal, start)[0]
    possible = [str(n) for n in line if abs(n - middle) <= NEAR or n in tempting]
    named = {str(n): rule for n, rule in tempting.items()}
    if not ends or (may_be_broken and _has_a_loop(chart)):
        possible, named = [*possible, NEVER], {NEVER: None, **named}
    about = {"start": str(start), "n": str(start)}
    return Forecast(str(middle) if ends else NEVER, named, possible, about, start)


def _route(chart: Chart, n: int) -> list[tuple[str, int]]:
    """Return a start's route, cut short where it repeats itself or its number runs away."""
    route: dict[tuple[str, int], None] = {}
    for place in islice(chart.route(n), FAR):
        if place in route:
            break
        route[place] = None
        if abs(place[1]) > FAR:
            break
    return [*route]


def _result(chart: Chart, n: int, first: str | None = None) -> int | None:
    name, result = _route(replace(chart, first=first or chart.first), n)[-1]
    return result if name == STOP else None


def _by_wrong_rules(chart: Chart, route: list[tuple[str, int]]) -> Iterator[tuple[str, int | None]]:
    """Yield each wrong rule that could show on this route, with its result if it has one."""
    boxes, start, names = chart.boxes, route[0][1], [name for name, _ in route]
    tests = [name for name in names if name in boxes and boxes[name].is_test]
    sums = {name for name, box in boxes.items() if not box.is_test}
    lenient = {
        name: replace(box, says=replace(box.says, sign=OR_EQUAL.get(box.says.sign, box.says.sign)))
        for name, box in boxes.items()
    }
    yield "or-equal", _result(replace(chart, boxes=lenient), start)
    for at, (name, n) in enumerate(route):
        if name in tests and name in names[:at]:
            taken = names[names.index(name) + 1]
            yield "goes-round-once", n
            yield (
                "goes-round-once",
                _result(chart, n, ({*_ways(boxes[name])} - {taken} or {STOP}).pop()),
            )
            break
    if chart.first in tests:
        for name in [way for way in _ways(boxes[chart.first]) if way in sums][:1]:
            yield "calculates-first", _result(chart, start, name)
    if tests and names[-1] == STOP and names[-2] in sums:
        yield "tests-again", _result(chart, route[-1][1], tests[-1])
    forgetful = {name: _on_the_start(boxes[name], start) for name in sums}
    yield "uses-the-start", _result(replace(chart, boxes={**boxes, **forgetful}), start)


def _ways(box: Box) -> list[str]:
    return [*filter(None, [box.yes]), box.next]


def _on_the_start(box: Box, start: int) -> Box:
    """Return a sum that gives what this one makes of `start`, whatever n has become."""
    return replace(box, says=Expression(box.says.of(start), "+", 0))


def _has_a_loop(chart: Chart) -> bool:
    """Take away boxes that lead only to stop, for as long as there are any. A loop is left."""
    left = dict(chart.boxes)
    while last := [name for name, box in left.items() if left.keys().isdisjoint(_ways(box))]:
        left = {name: box for name, box in left.items() if name not in last}
    return bool(left)


def is_foregone(run: ChartRun, question: Question) -> bool:
    """Whether this asks where a box's only arrow leads."""
    return question.name == "box" and (run.box == START or not run.chart.boxes[run.box].is_test)


ROUNDS = Rounds[Chart, ChartRun](
    forecast,
    lambda run, _: picture(replace(run, asking="value")),
    is_foregone,
    is_written=lambda _, choice: choice != STOP,
)
