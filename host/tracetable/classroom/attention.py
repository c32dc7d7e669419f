"""Notices a trio that is stuck or guessing. Time is passed in."""

from collections import deque
from math import inf

from tracetable.table.table import Change

MISSES_WHEN_STUCK = 3
BURST_ANSWERS, BURST_SECONDS = 5, 5
GUESSING_SHOWN_FOR = 45  # seconds
GOAL = object()  # stands for the question that was missed, when it was the goal that was


class Attention:
    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._missed: object = None
        self._misses = 0
        self._answers: deque[float] = deque(maxlen=BURST_ANSWERS)
        self._burst_at = -inf

    def note(self, change: Change, now: float, setback: str | None = None) -> None:
        """`setback` names the question that follows a missed goal, which outweighs any slip."""
        if change.switched:
            self._forget()
        if not change.events or not (event := change.events[0]).is_answer:
            return
        self._answers.append(now)
        if len(self._answers) == BURST_ANSWERS and now - self._answers[0] <= BURST_SECONDS:
            self._burst_at = now
        missed_the_goal = event.question == setback
        question = GOAL if missed_the_goal else (event.step, event.question)
        if event.is_wrong or missed_the_goal:
            if missed_the_goal or self._missed is not GOAL:
                self._misses = self._misses + 1 if question == self._missed else 1
                self._missed = question
        elif question == self._missed:
            self._misses = 0

    def flags(self, now: float) -> list[str]:
        stuck = ["stuck"] * (self._misses >= MISSES_WHEN_STUCK)
        return stuck + ["guessing"] * (now - self._burst_at < GUESSING_SHOWN_FOR)
