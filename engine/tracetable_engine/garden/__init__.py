"""Sprout Garden: cars that drive round roads, through gates and over lap counters."""

from tracetable_engine.activity import Activity
from tracetable_engine.garden import lesson, picture, rules

GARDEN = Activity(
    name="garden",
    roles=("reader", "driver", "keeper"),
    questions={"laps": 0, "gate": 1, "way": 2, "drive": 2, "shape": 3, "colour": 4},
    read=lesson.read,
    write=lesson.write,
    start=rules.start,
    ask=rules.ask,
    answer=rules.answer,
    picture=picture.picture,
    describe=rules.describe,
    key=rules.key,
)
