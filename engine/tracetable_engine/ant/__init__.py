"""The ant walk: left on white, right on black, change the square, move on."""

from tracetable_engine.activity import Activity
from tracetable_engine.ant import lesson, rounds, rules, variants, workshop

ANT = Activity(
    name="ant",
    roles=("reader", "updater", "recorder"),
    questions={"colour": 0, "turn": 1, "heading": 2, "becomes": 3, "to": 4},
    read=lesson.read,
    write=lesson.write,
    start=rules.start,
    ask=rules.ask,
    answer=rules.answer,
    picture=rules.picture,
    describe=rules.describe,
    key=rules.key,
    slip=rules.slip,
    warnings=rules.warnings,
    workshop=workshop.AntWorkshop(),
    variation=variants.VARIATION,
    rounds=rounds.ROUNDS,
)
