"""Counts the ways of setting a program's open parts that meet its goal, and finds the first.

The open parts are a puzzle's slots, or what a Mend lesson lets its trio change. A run begins with
none of them set. When it first looks one up, it gets that part's first option, and the other
options are put by for later runs. So one run stands for every setting of the parts it never met.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from tracetable_engine.activity import Progress, Trials

Chosen = Mapping[str, str]  # the option of each part that has been set
Judge = Callable[[Chosen], bool]  # runs the program, looking up each open part that it meets


class OpenParts(Protocol):
    """The arrangements to search. An arrangement gives every open part an option."""

    def options(self, part: str, chosen: Chosen) -> Sequence[str]:
        """Return what this part can still be."""

    def count(self, chosen: Chosen) -> int:
        """Return how many arrangements agree with these choices."""

    def first(self, chosen: Chosen) -> dict[str, str]:
        """Return the arrangement of lowest rank that agrees with these choices."""

    def rank(self, arrangement: Chosen) -> list[int]:
        """Return a sort key. The solution of lowest rank is the one that a teacher is shown."""


class _Branch(dict[str, str]):
    """One run's choices. Looking up an open part sets it, and adds a branch per other option."""

    def __init__(self, chosen: Chosen, parts: OpenParts, pending: list[Chosen]) -> None:
        super().__init__(chosen)
        self._parts, self._pending = parts, pending

    def __missing__(self, part: str) -> str:
        first, *others = self._parts.options(part, self)
        self._pending.extend({**self, part: option} for option in reversed(others))
        self[part] = first
        return first


def search(parts: OpenParts, meets_goal: Judge, progress: Progress) -> Trials:
    total, tried, solutions = parts.count({}), 0, 0
    first: dict[str, str] = {}
    pending: list[Chosen] = [{}]
    while pending:
        progress(tried / total)
        branch = _Branch(pending.pop(), parts, pending)
        is_solution = meets_goal(branch)
        count = parts.count(branch)
        tried += count
        if is_solution:
            found = parts.first(dict(branch))
            first = min(first, found, key=parts.rank) if solutions else found
            solutions += count
    return Trials(total, solutions, first)
