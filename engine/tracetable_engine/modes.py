"""The modes: how a trio's answers are asked for and checked. These names are stored."""

from enum import StrEnum, auto


class Mode(StrEnum):
    STEP = auto()  # a press does the step, and nothing is checked
    PREDICT = auto()  # each answer is checked at once
    TRACE = auto()  # answers are checked at the next checkpoint
    THINK = auto()  # every seat predicts a whole round: see `think.py`

    @property
    def checks_each_answer(self) -> bool:
        return self in (Mode.PREDICT, Mode.THINK)
