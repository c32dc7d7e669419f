"""The ways of filling a puzzle's slots from its tray. Tiles that are alike are not told apart."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import comb

from tracetable_engine.garden.track import Track
from tracetable_engine.search import Chosen

MOST_ARRANGEMENTS = 100_000


def count_arrangements(tray: Iterable[str], slots: int) -> int:
    return _count(tuple(sorted(Counter(tray).values())), slots)


@lru_cache
def _count(copies_of_each: tuple[int, ...], slots: int) -> int:
    ways = [1] + [0] * slots  # to fill so many slots, with the kinds of tile seen so far
    for copies in copies_of_each:
        ways = [
            sum(ways[n - used] * comb(n, used) for used in range(min(copies, n) + 1))
            for n in range(slots + 1)
        ]
    return ways[slots]


class Slots:
    """A puzzle's `OpenParts`. Arrangements rank in the tray's order, from the first slot on."""

    def __init__(self, plan: Track) -> None:
        self.names = [str(slot) for slot in plan.slots]
        self._tray = plan.tray
        self._copies = Counter(plan.tray)

    def options(self, part: str, chosen: Chosen) -> list[str]:
        return list(self._unused(chosen))

    def count(self, chosen: Chosen) -> int:
        empty = len(self.names) - len(chosen)
        return count_arrangements(self._unused(chosen).elements(), empty) if empty else 1

    def first(self, chosen: Chosen) -> dict[str, str]:
        unused = self._unused(chosen).elements()
        return {slot: chosen.get(slot) or next(unused) for slot in self.names}

    def rank(self, arrangement: Chosen) -> list[int]:
        return [self._tray.index(arrangement[slot]) for slot in self.names]

    def _unused(self, chosen: Chosen) -> Counter[str]:
        return self._copies - Counter(chosen.values())
