"""What a flowchart says to pupils."""

from functools import partial
from typing import ClassVar

from tracetable.activities.common.words import NO, READER, YES, Role, Words
from tracetable.language.messages import Text, _, listed, pgettext, sentences
from tracetable_engine.activity import Question
from tracetable_engine.flowchart.chart import START, STOP, Chart
from tracetable_engine.flowchart.rules import Run

BRANCHES = {"yes": YES, "no": NO}
ENDS = {START: pgettext("a box", "start"), STOP: pgettext("a box", "stop")}
QUESTIONS = {
    "box": _("Follow the arrow. Which box comes next?"),
    "value": _("n is {n}. The box says n\u00a0=\u00a0{says}. What does n become?"),
    "log": _("Write line {line} of your trace."),
}
COMPARING = {
    "<": _("n is {n}. Is {left} less than {right}?"),
    "≤": _("n is {n}. Is {left} less than or equal to {right}?"),
    ">": _("n is {n}. Is {left} greater than {right}?"),
    "≥": _("n is {n}. Is {left} greater than or equal to {right}?"),
    "=": _("n is {n}. Is {left} equal to {right}?"),
    "≠": _("n is {n}. Is {left} different from {right}?"),
}


def written_in(chart: Chart, name: str, space: str = " ") -> Text:
    if name in ENDS:
        return ENDS[name]
    box = chart.boxes[name]
    says = (str(box.says) if box.is_test else f"n = {box.says}").replace(" ", space)
    return _("{test}?", test=says) if box.is_test else says


def box_words(chart: Chart, name: str, space: str = " ") -> Text:
    """A box goes by what it says, and by the teacher's name too if another says the same."""
    says, box = written_in(chart, name, space), chart.boxes.get(name)
    twins = box and sum(other.says == box.says for other in chart.boxes.values()) > 1
    return _("{box} ({name})", box=says, name=name) if twins else says


def arrows_from(chart: Chart, name: str) -> Text:
    box, its = partial(box_words, chart), chart.boxes.get(name)
    if its and its.yes:
        forked = _("{box} yes → {yes}, no → {next}")
        return forked.filled(box=box(name), yes=box(its.yes), next=box(its.next))
    return _("{box} → {next}", box=box(name), next=box(its.next if its else chart.first))


def _passed(run: Run) -> Text:
    """The marker's box, with the answer if it is a test that has had one."""
    box = written_in(run.chart, run.box, space="\u00a0")
    return sentences([box, BRANCHES[run.branch] if run.branch else ""])


def _result(run: Run) -> Text:
    """Of the latest start to have ended."""
    start = run.chart.starts[len(run.outputs) - 1]
    return _("Start {start} gave {result}.", start=start, result=run.outputs[-1])


class FlowchartWords(Words[Chart, Run]):
    rule = _("Follow the arrows. A test asks about n. Only a sum changes n.")
    closing = _("In your trace, find one box that left n alone, and one that changed it.")
    tidying = _("Lift the chart off. Put the slips along row 7.")
    open_goal = _("Goal: every start reaches stop.")
    roles: ClassVar = {
        "reader": READER,
        "mover": Role(_("mover"), _("You work out the new number.")),
        "checker": Role(_("checker"), _("You decide yes or no, and write the line.")),
    }
    columns: ClassVar = {
        "start": pgettext("the first value of n", "start"),
        "box": _("box"),
        "branch": _("yes or no"),
        "value": _("n after"),
    }

    def goal(self, setup: Chart) -> Text:
        gives, pairs = _("{start} gives {result}"), zip(setup.starts, setup.goal, strict=False)
        results = listed(gives.filled(start=start, result=result) for start, result in pairs)
        return _("Goal: {results}.", results=results) if setup.goal else ""

    def asking(self, question: Question) -> Text:
        n, says = question.about["n"], question.about.get("says", "")
        if question.name == "branch":
            left, sign, right = says.split()
            return COMPARING[sign].filled(n=n, left=left, right=right)
        unbroken = says.replace(" ", "\u00a0")
        return QUESTIONS[question.name].filled(n=n, says=unbroken, line=question.number)

    def briefly(self, state: Run, question: Question) -> Text:
        box, n = _passed(state), state.value
        match question.name:
            case "box" if state.box == START:
                return _("Start with n = {n}. Which box comes first?", n=n)
            case "value":
                return _("n is {n}. Do {box}. What does n become?", n=n, box=box)
            case "log" if state.asking == "log":
                line = _("Write trace line {line}: {box}, n is {n}.")
                return line.filled(line=question.number, box=box, n=n)
            case "log":
                return _("Write trace line {line}.", line=question.number)
        return self.asking(question)

    def progress(self, state: Run, question: Question) -> Text:
        """How many steps a run takes is for pupils to find."""
        where = _("Run {run} of {runs}, step {step}")
        run, runs = len(state.outputs) + 1, len(state.chart.starts)
        return where.filled(run=run, runs=runs, step=question.number)

    def to_write(self, state: Run, question: Question) -> Text:
        if question.name != "log":
            return ""
        line = _("Write the start ({start}), the box ({box}) and n ({n}).")
        return line.filled(start=state.start, box=_passed(state), n=state.value)

    def news(self, before: Run, after: Run) -> Text:
        return _result(after) if len(after.outputs) > len(before.outputs) else ""

    def label(self, setup: Chart, question: Question, choice: str) -> Text:
        match question.name:
            case "box":
                return box_words(setup, choice)
            case "branch":
                return BRANCHES[choice]
            case "log":
                return _("Written!")
        return choice

    def row(self, setup: Chart, question: Question, choice: str) -> dict[str, Text]:
        row = super().row(setup, question, choice) | {"start": question.about["start"]}
        if question.name == "box" and choice == STOP:
            row["step"] = ""  # it has no line on paper
        if question.name == "branch":
            row["value"] = question.about["n"]  # a test leaves n as it was
        return row

    def result(self, state: Run) -> Text:
        return _("Results: {results}", results=listed(map(str, state.outputs)))

    def interlude(self, state: Run) -> tuple[Text, Text]:
        return _("Stop! The result is {n}.", n=state.value), sentences(
            [_result(state), _("Write that down.")]
        )

    def facts(self, state: Run, question: Question) -> Text:
        """The other questions have their facts in them."""
        if question.name != "box":
            return ""
        answered = _("You said: {choice}.", choice=BRANCHES[state.branch]) if state.branch else ""
        return sentences([answered, arrows_from(state.chart, state.box)])

    def layout(self, state: Run) -> list[Text]:
        return [arrows_from(state.chart, name) for name in (START, *state.chart.boxes)]

    def summary(self, state: Run) -> Text:
        if state.box == STOP and not state.over:
            return _result(state)
        if state.over:
            return _("Your results: {results}.", results=listed(map(str, state.outputs)))
        where = _("Start {start}. The marker is on {box}, and n is {n}.")
        return where.filled(start=state.start, box=box_words(state.chart, state.box), n=state.value)
