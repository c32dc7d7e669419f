"""A flowchart as code. A line is named by where it stands, since a box may be written twice."""

from collections.abc import Callable, Generator, Iterator
from functools import partial

from tracetable.activities.common.code import palette as p
from tracetable.activities.common.code.tree import (
    Block,
    List,
    OwnBlock,
    Program,
    ReplayMoment,
    Stage,
    Value,
    Variable,
)
from tracetable.activities.common.pictures import Icon
from tracetable.activities.flowchart.structure import Construct, Steps, returns_early, structured
from tracetable.language.messages import _, pgettext
from tracetable_engine.activity import by_the_rules
from tracetable_engine.board import CELLS
from tracetable_engine.flowchart import rules
from tracetable_engine.flowchart.chart import STOP, Chart, Expression

N = Variable("n", "n")
BOX = Variable("box", pgettext("a variable", "box"))
COUNT = Variable("count", pgettext("a variable", "count"))
FOLLOW = pgettext("a block of our own", "follow the flowchart")
FOR_EVER = _("It has been here before, with the same n. So it goes round for ever.")
OFF_THE_LINE = _("This sum takes n off the number line.")


def program(chart: Chart) -> Program:
    starts = List("starts", pgettext("a variable", "starts"), chart.starts)
    steps, definitions = structured(chart), []
    body = _by_place(chart) if steps is None else list(_blocks(chart, steps))
    result = [p.print_(N).named("print")]
    if steps and returns_early(steps):
        last = [] if _never_runs_off(steps) else [p.python_only("return n")]
        follow = OwnBlock(FOLLOW, [*body, *last])
        definitions, body = [p.define(follow, "flowchart(n)")], [p.call(follow, "n = flowchart(n)")]
    elif steps and _never_runs_off(steps):
        result = []  # no block fits under "forever"
    each_start = p.repeat(
        p.length_of(starts),
        p.change(COUNT, 1).in_python(""),
        p.set_(N, p.item_of(COUNT, starts)).in_python(""),
        *body,
        *result,
    )
    script = p.when_flag_clicked(
        p.python_only(f"starts = {list(chart.starts)}"),
        p.set_(COUNT, 0).in_python(""),
        each_start.in_python("for n in starts:").named("start"),
    )
    stage = Stage(
        board=rules.start(chart),
        sprite=pgettext("a sprite", "Marker"),
        costumes={"marker": Icon("flowchart", "marker")},
        stands_on=CELLS["A6"],  # over the start
        watched=[N],
    )
    lines = partial(_places, chart) if steps is None else partial(_lines, chart, steps)
    return Program([*definitions, script], stage, partial(_replay, chart, lines), given=[starts])


def _sides(says: Expression) -> tuple[Value, Value]:
    return N if says.left is None else says.left, N if says.right is None else says.right


def _test(says: Expression) -> Block:
    left, right = _sides(says)
    return p.compare(left, "==" if says.sign == "=" else says.sign, right)


def _sum(says: Expression) -> Block:
    left, right = _sides(says)
    if says.sign != "*" and says.right:
        return p.change(N, says.right if says.sign == "+" else -says.right)
    return p.set_(N, p.sum_(left, says.sign, right))


def _blocks(chart: Chart, steps: Steps, within: str = "") -> Iterator[Block]:
    for number, step in enumerate(steps):
        line = f"{within}{number}"
        body = list(_blocks(chart, step.body, f"{line}y"))
        match step.form:
            case Construct.RETURN:
                yield p.stop("return n")
            case Construct.FOREVER:
                yield p.forever(*body)
            case Construct.DO:
                yield _sum(chart.boxes[step.box].says).named(line)
            case Construct.IF:
                otherwise = list(_blocks(chart, step.otherwise, f"{line}n"))
                yield p.if_(_test(chart.boxes[step.box].says), body, otherwise).named(line)
            case Construct.WHILE_YES | Construct.WHILE_NO:
                test = _test(chart.boxes[step.box].says)
                test = test if step.form is Construct.WHILE_YES else p.not_(test)
                yield p.while_(test, *body).named(line)


def _never_runs_off(steps: Steps) -> bool:
    return steps[-1].form in (Construct.FOREVER, Construct.RETURN)


def _by_place(chart: Chart) -> list[Block]:
    """A tangled chart as one loop over a variable that holds the box's number, 0 for stop."""
    numbers = {name: number for number, name in enumerate([STOP, *chart.boxes])}
    cases: list[Block] = []
    for name, box in reversed(list(chart.boxes.items())):
        line, onward = str(numbers[name]), p.set_(BOX, numbers[box.next])
        if box.yes is None:
            body = [_sum(box.says).named(line), onward]
        else:
            body = [p.if_(_test(box.says), [p.set_(BOX, numbers[box.yes])], [onward]).named(line)]
        cases = [p.if_(p.compare(BOX, "==", numbers[name]), body, cases)]
    return [p.set_(BOX, numbers[chart.first]), p.while_(p.compare(BOX, "!=", 0), *cases)]


def _places(chart: Chart, n: int) -> Iterator[str]:
    return (str([STOP, *chart.boxes].index(name)) for name, _n in chart.route(n))


def _lines(chart: Chart, steps: Steps, n: int, within: str = "") -> Generator[str, None, int]:
    """The code's line for each box that is reached from this n. Callers stop at the last box."""
    for number, step in enumerate(steps):
        line = f"{within}{number}"
        while step.form is Construct.FOREVER:
            n = yield from _lines(chart, step.body, n, f"{line}y")
        says = chart.boxes[step.box].says
        yield line
        if step.form is Construct.DO:
            n = says.of(n)
        elif step.form is Construct.IF:
            branch, letter = (step.body, "y") if says.of(n) else (step.otherwise, "n")
            n = yield from _lines(chart, branch, n, line + letter)
        else:
            while bool(says.of(n)) == (step.form is Construct.WHILE_YES):
                n = yield from _lines(chart, step.body, n, f"{line}y")
                yield line
    return n


def _replay(chart: Chart, lines_from: Callable[[int], Iterator[str]]) -> Iterator[ReplayMoment]:
    """The run, a line at a time. It ends early if a faulty chart loops or leaves its line."""
    before, seen = rules.start(chart), set()
    lines = lines_from(before.value)
    yield ReplayMoment("start", before)
    for question, run in by_the_rules(before, rules.ask, rules.answer):
        if question.name in ("branch", "value"):
            if (place := (question.leg, before.box, before.value)) in seen:
                yield ReplayMoment(next(lines), before, remark=FOR_EVER)
                return
            seen.add(place)
            yield ReplayMoment(next(lines), run, question)
        elif stopped := rules.on_stop(before, run):
            yield ReplayMoment("print", stopped, question, prints=str(stopped.value))
            if not run.over:
                lines = lines_from(run.value)
                yield ReplayMoment("start", run)
        before = run
    if not before.over:
        yield ReplayMoment(next(lines), before, remark=OFF_THE_LINE)
