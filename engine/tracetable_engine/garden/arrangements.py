"""The ways of filling a puzzle's slots, and sets of them.

Arrangements are numbered in the tray's order, the last slot changing fastest. A set of them is a
whole number with a bit for each, so one `&` or `|` does the work of 100,000 tests.
"""

from collections import Counter, defaultdict
from functools import cache
from math import comb
from typing import NamedTuple

MOST_ARRANGEMENTS = 100_000
Ways = int  # a set of arrangements


def count_arrangements(tray: tuple[str, ...], slots: int) -> int:
    """Without listing them. Tiles that are alike are not told apart."""
    ways = [1] + [0] * slots  # to fill so many slots, with the kinds of tile seen so far
    for copies in Counter(tray).values():
        ways = [
            sum(ways[n - used] * comb(n, used) for used in range(min(copies, n) + 1))
            for n in range(slots + 1)
        ]
    return ways[slots]


class Arrangements(NamedTuple):
    total: int
    slots: list[dict[str, Ways]]  # for each slot and tile, the arrangements that put it there

    @property
    def every(self) -> Ways:
        return (1 << self.total) - 1

    def first_of(self, ways: Ways) -> tuple[str, ...]:
        """Its tiles, slot by slot. There are none if the set is empty."""
        first = ways & -ways
        return tuple(tile for slot in self.slots for tile, laid in slot.items() if laid & first)


def arrangements(tray: tuple[str, ...], slots: int) -> Arrangements:
    @cache
    def of(tiles: tuple[str, ...], to_fill: int) -> Arrangements:
        if to_fill == 0:
            return Arrangements(1, [])
        total, laid = 0, [defaultdict[str, Ways](int) for _ in range(to_fill)]
        for tile in dict.fromkeys(tiles):
            taken = tiles.index(tile)
            rest = of(tiles[:taken] + tiles[taken + 1 :], to_fill - 1)
            for slot, after_this_tile in zip(laid, [{tile: rest.every}, *rest.slots], strict=True):
                for its, ways in after_this_tile.items():
                    slot[its] |= ways << total
            total += rest.total
        return Arrangements(total, list(laid))

    return of(tuple(Counter(tray).elements()), slots)  # like tiles together, to keep their order


class Tally:
    """A count for each arrangement. Digit n is the set of those whose count has bit n."""

    def __init__(self) -> None:
        self._digits: list[Ways] = []

    def add_one(self, ways: Ways) -> None:
        for n, digit in enumerate(self._digits):
            if not ways:
                return
            self._digits[n], ways = digit ^ ways, digit & ways
        if ways:
            self._digits.append(ways)

    def at_least(self, number: int, among: Ways) -> Ways:
        if number.bit_length() > len(self._digits):
            return 0
        enough = among
        for n, digit in enumerate(self._digits if number else ()):
            enough = enough & digit if number >> n & 1 else enough | digit
        return enough & among

    def exactly(self, number: int, among: Ways) -> Ways:
        return self.at_least(number, among) ^ self.at_least(number + 1, among)
