"""A flowchart's run: its questions, and the wrong rules that pupils follow.

One box is three questions: box, then branch or value, then log.
"""

from dataclasses import dataclass, replace

from tracetable_engine.activity import Json, Question, by_the_rules
from tracetable_engine.board import Origin
from tracetable_engine.flowchart.chart import START, STOP, Chart

BRANCHES = ("yes", "no")
STARTS_TO_A_ROTATION = 2


@dataclass(frozen=True)
class ChartRun:
    chart: Chart
    value: int
    box: str = START
    branch: str | None = None
    asking: str = "box"
    step: int = 1
    outputs: tuple[int, ...] = ()

    @property
    def start(self) -> int:
        return self.chart.starts[min(len(self.outputs), len(self.chart.starts) - 1)]

    @property
    def over(self) -> bool:
        return self.box == STOP and self.asking != "result"

    @property
    def next_box(self) -> str:
        if self.box == START:
            return self.chart.first
        box = self.chart.boxes[self.box]
        return box.yes if box.yes and self.branch == "yes" else box.next


def start(chart: Chart) -> ChartRun:
    return ChartRun(chart, chart.starts[0])


def ask(run: ChartRun) -> Question | None:
    if run.box == STOP:
        return None
    chart, leg = run.chart, len(run.outputs)
    about = {"start": str(run.start), "n": str(run.value)}

    def question(
        role: str, choices: tuple[str, ...], right: str, origin: Origin | None = None
    ) -> Question:
        rotation, line = leg // STARTS_TO_A_ROTATION, run.step - leg  # a stop takes no line
        return Question(
            run.step,
            role,
            run.asking,
            choices,
            right,
            about,
            leg,
            rotation,
            line=line,
            origin=origin,
        )

    if run.asking == "box":
        # Sorted by name, because the order in the file is often the order of the answers.
        return question("reader", (*sorted(chart.boxes), STOP), run.next_box, chart.places[run.box])
    says = chart.boxes[run.box].says
    about["says"] = str(says)
    if run.asking == "branch":
        return question("checker", BRANCHES, "yes" if says.of(run.value) else "no")
    if run.asking == "log":
        return question("checker", ("done",), "done")
    if says.of(run.value) not in chart.number_line:
        return None  # only after a slip: a lesson's own runs stay on its number line
    return question("mover", tuple(map(str, chart.number_line)), str(says.of(run.value)), run.value)


def answer(run: ChartRun, choice: str) -> ChartRun:
    match run.asking:
        case "box" if choice == STOP:
            return _stop(run)
        case "box":
            asking = "branch" if run.chart.boxes[choice].is_test else "value"
            return replace(run, box=choice, branch=None, asking=asking)
        case "branch":
            return replace(run, branch=choice, asking="log")
        case "value":
            return replace(run, value=int(choice), asking="log")
    return replace(run, asking="box", step=run.step + 1)


def _stop(run: ChartRun) -> ChartRun:
    outputs = (*run.outputs, run.value)
    if len(outputs) == len(run.chart.starts):
        return replace(run, box=STOP, branch=None, outputs=outputs)
    return ChartRun(run.chart, run.chart.starts[len(outputs)], step=run.step + 1, outputs=outputs)


def on_stop(before: ChartRun, after: ChartRun) -> ChartRun | None:
    """The marker on STOP with its result, if a start has just ended."""
    if len(after.outputs) == len(before.outputs):
        return None
    return replace(before, box=STOP, branch=None, asking="result", outputs=after.outputs)


def describe(run: ChartRun) -> Json:
    return {"start": run.start, "box": run.box, "value": run.value, "outputs": list(run.outputs)}


def key(chart: Chart) -> Json:
    runs: list[Json] = [{"start": n, "output": None, "rows": []} for n in chart.starts]
    for question, run in by_the_rules(start(chart), ask, answer):
        if question.name == "log":
            row = {"box": run.box, "branch": run.branch, "value": run.value}
            runs[question.leg]["rows"].append(row)
        elif question.right == STOP:
            runs[question.leg]["output"] = run.outputs[-1]
    return {"runs": runs}


def slip(run: ChartRun, question: Question, choice: str) -> str | None:
    """The name of the wrong rule that would give this wrong answer, if one is known."""
    boxes = run.chart.boxes
    if question.name == "branch":
        says = boxes[run.box].says
        lenient = says.sign in ("<", ">") and replace(says, sign="=").of(run.value)
        return "or-equal" if lenient else None
    if question.name == "value":
        return "uses-the-start" if choice == str(boxes[run.box].says.of(run.start)) else None
    if question.name != "box":
        return None
    tests = {name for name, box in boxes.items() if box.is_test}
    if question.right in tests and choice not in tests:
        from_the_start = run.box == START and choice != STOP
        return "calculates-first" if from_the_start or choice == run.box else "goes-round-once"
    return "tests-again" if question.right == STOP and choice in tests else None
