"""Wrong rules that pupils often follow on a flowchart."""

from dataclasses import replace

from tracetable_engine.activity import Question
from tracetable_engine.flowchart.chart import START, STOP
from tracetable_engine.flowchart.rules import Run


def slip(run: Run, question: Question, choice: str) -> str | None:
    boxes = run.chart.boxes
    if question.name == "branch":
        says = boxes[run.box].says
        lenient = says.sign in ("<", ">") and replace(says, sign="=").of(run.value)
        return "or-equal" if lenient else None
    if question.name != "box":
        return None
    tests = {name for name, box in boxes.items() if box.is_test}
    if question.right in tests and choice not in tests:
        from_the_start = run.box == START and choice != STOP
        return "calculates-first" if from_the_start or choice == run.box else "goes-round-once"
    return "tests-again" if question.right == STOP and choice in tests else None
