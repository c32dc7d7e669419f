"""The flowchart: a marker goes from box to box, and a number changes on the way."""

from tracetable_engine.activity import Activity
from tracetable_engine.flowchart import lesson, picture, rounds, rules, variants, workshop

FLOWCHART = Activity(
    name="flowchart",
    roles=("reader", "mover", "checker"),
    questions={"box": 0, "branch": 1, "value": 2, "log": 3},
    read=lesson.read,
    write=lesson.write,
    start=rules.start,
    ask=rules.ask,
    answer=rules.answer,
    picture=picture.picture,
    describe=rules.describe,
    key=rules.key,
    slip=rules.slip,
    warnings=lesson.warnings,
    interlude=rules.on_stop,
    workshop=workshop.FlowchartWorkshop(),
    variation=variants.VARIATION,
    rounds=rounds.ROUNDS,
)
