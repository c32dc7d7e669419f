"""The server's side of the flowchart editor."""

from msgspec import Struct

from tracetable_engine.activity import Json
from tracetable_engine.flowchart.chart import STOP, SUMS, TESTS, Chart, parse

_WHOLE_NUMBER = "Use a whole number from {low} to {high}."
FAULT_WORDS = {
    ("bad-number", "starts"): "{value} cannot be a starting number. " + _WHOLE_NUMBER,
    ("bad-number", "goal"): "{value} cannot be a result. " + _WHOLE_NUMBER,
    ("bad-count", "starts"): "there are {count} starting numbers. Give from 1 to {most}.",
    ("missing", "boxes"): "every box is empty. Write a test or a sum in one.",
    ("no-such-box", "first"): (
        "the start leads to the box {box}, which is empty. Fill it in, or start at another."
    ),
    ("no-such-box", None): (
        "an arrow leads to the box {box}, which is empty. Fill it in, or lead the arrow elsewhere."
    ),
    ("bad-expression", "test"): "{value} is not a test that a box can ask. {mend}",
    ("bad-expression", "do"): "{value} is not a sum that a box can do. {mend}",
}


def options(chart: Chart) -> list[str]:
    return [*chart.boxes, STOP]


def spots(chart: Chart) -> dict[str, str]:
    return {name: str(chart.places[name]) for name in chart.boxes}


class Asked(Struct):
    says: dict[str, str]  # what is typed in each box


def answer(asked: Asked) -> Json:
    """Which boxes are tests, by the grammar that will read the lesson."""
    return {"tests": [box for box, says in asked.says.items() if _is_test(says)]}


def _is_test(says: str) -> bool:
    if parse(says, SUMS):
        return False
    # What is neither will be refused. One that compares should get the advice about tests.
    return bool(parse(says, TESTS)) or any(sign in says for sign in TESTS)
