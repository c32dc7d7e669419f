"""The server's side of the flowchart editor."""

from tracetable_engine.activity import Json
from tracetable_engine.flowchart.chart import STOP, SUMS, TESTS, Chart, parse

REWORDINGS = {
    r'"starts" has (.*)\. Use': r"\1 cannot be a starting number. Use",
    r'"goal" has (.*)\. Use': r"\1 cannot be a result. Use",
    r"there are (\d+) starts": r"there are \1 starting numbers",
    r"a flowchart needs \[boxes\].*": "every box is empty. Write a test or a sum in one.",
    r'"first" leads to (".*?"), which is no box.*': (
        r"the start leads to the box \1, which is empty. Fill it in, or start at another."
    ),
    r'"(?:yes|no|next)" leads to (".*?"), which is no box.*': (
        r"an arrow leads to the box \1, which is empty. Fill it in, or lead the arrow elsewhere."
    ),
    r'"test" cannot be (".*?")\.': r"\1 is not a test that a box can ask.",
    r'"do" cannot be (".*?")\.': r"\1 is not a sum that a box can do.",
    r'\b(box|test) ("[a-z]")': lambda named: f"{named[1]} {named[2].upper()}",  # as its field is
}


def options(chart: Chart) -> list[str]:
    return [*chart.boxes, STOP]


def spots(chart: Chart) -> dict[str, str]:
    return {name: str(chart.places[name]) for name in chart.boxes}


def answer(asked: Json) -> Json:
    """Which boxes are tests, by the grammar that will read the lesson."""
    return {"tests": [box for box, says in dict(asked["says"]).items() if _is_test(str(says))]}


def _is_test(says: str) -> bool:
    if parse(says, SUMS):
        return False
    # What is neither will be refused. One that compares should get the advice about tests.
    return bool(parse(says, TESTS)) or any(sign in says for sign in TESTS)
