"""Practice: every seat tries every button, and then the table shows its signals."""

from tracetable_engine.activity import Activity
from tracetable_engine.practice import rules

PRACTICE = Activity(
    name="practice",
    roles=("player",),
    questions={name: lamp for lamp, name in enumerate([*rules.BUTTONS, "look"])},
    read=lambda _: None,
    write=lambda _: {},
    start=lambda _: 0,
    ask=rules.ask,
    answer=lambda done, _: done + 1,
    picture=rules.picture,
    describe=lambda done: {"done": done},
    key=lambda _: {"tasks": list(rules.TASKS)},
)
