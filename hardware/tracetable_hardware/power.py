"""Keeps every frame within the table's power budget.

There is one fixed brightness, at which even an all-white frame fits. Dimming frame by frame would
be brighter on average, but the whole board would pump as squares came on and off.
"""

import math
from collections.abc import Iterable, Sequence

from tracetable_hardware.layout import chain_indices, chain_length
from tracetable_hardware.profile import Profile

WHITE_MA = 60
DARK_MA = 1
GAMMA = 2.2
FULL = 255


def milliamps(pixels: Iterable[Sequence[int]]) -> float:
    """What a chain draws, given the levels sent to it. A fourth, white channel counts too."""
    return sum(DARK_MA + (WHITE_MA - DARK_MA) * sum(pixel) / (3 * FULL) for pixel in pixels)


def peak_level(profile: Profile) -> int:
    """The level that a channel at full brightness is sent as; 0 if the budget lights nothing."""
    # The dark current is set aside on top of WHITE_MA, a small margin for figures that are rough.
    spare_ma = profile.budget_ma - DARK_MA * chain_length(profile)
    return max(0, min(FULL, FULL * spare_ma // _full_white_ma(profile)))


def least_budget(profile: Profile) -> int:
    """The smallest budget, in mA, that can light every place at once."""
    return DARK_MA * chain_length(profile) + math.ceil(_full_white_ma(profile) / FULL)


def levels(profile: Profile) -> tuple[int, ...]:
    """The level to send for each sRGB value from 0 to 255.

    A pixel's light is linear in its level and sRGB is not, hence the gamma. What is lit in the
    frame stays lit on the table, however dim.
    """
    peak = peak_level(profile)
    dimmest = min(1, peak)
    lit = (max(dimmest, round(peak * (value / FULL) ** GAMMA)) for value in range(1, FULL + 1))
    return (0, *lit)


def _full_white_ma(profile: Profile) -> int:
    return WHITE_MA * len(chain_indices(profile))
