"""Count from 1. Its questions borrow names that other activities use, and mean nothing by them."""

from typing import NamedTuple

from tracetable_engine.activity import Activity, Question
from tracetable_engine.board import ALL_CELLS
from tracetable_engine.picture import Mark, Picture, Token

NAMES = ("tile", "mend", "branch", "colour", "shape")
NUMBERS = tuple("12345")


class Count(NamedTuple):
    at: int
    to: int


def ask(count):
    if count.at >= count.to:
        return None
    return Question(count.at + 1, "counter", NAMES[count.at], NUMBERS, NUMBERS[count.at])


def picture(count):
    marks = dict.fromkeys(ALL_CELLS[: count.at], Mark.COUNTED)
    return Picture(marks, (Token(ALL_CELLS[-1], "finger"),), card=NUMBERS)


COUNTING = Activity(
    name="counting",
    roles=("counter",),
    questions={name: lamp for lamp, name in enumerate(NAMES)},
    read=lambda file: file.number("to", 1, len(NAMES)),
    write=lambda to: {"to": to},
    start=lambda to: Count(0, to),
    ask=ask,
    answer=lambda count, choice: count._replace(at=int(choice)),
    picture=picture,
    describe=lambda count: {"count": count.at},
    key=lambda to: {"counts": list(range(1, to + 1))},
)
