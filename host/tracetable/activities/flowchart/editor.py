"""Tells `editor.js` which boxes are tests, by the grammar that will read the lesson."""

from tracetable_engine.activity import Json
from tracetable_engine.flowchart.expression import SUMS, TESTS, parse


def answer(asked: Json) -> Json:
    return {"tests": [box for box, says in dict(asked["says"]).items() if _is_test(str(says))]}


def _is_test(says: str) -> bool:
    if parse(says, SUMS):
        return False
    # What is neither will be refused. One that compares should get the advice about tests.
    return bool(parse(says, TESTS)) or any(sign in says for sign in TESTS)
