"""Sizes the pixels' supply, fuse and wire for full white, which a fault can bring about."""

from dataclasses import dataclass

from tracetable_hardware.layout import chain_length
from tracetable_hardware.power import WHITE_MA
from tracetable_hardware.profile import Profile

_MARGIN = 1.15
# A fuse, a supply that can give more than it, and wire that carries either.
_SIZES = ((4, 5, 0.75), (5, 6, 0.75), (7.5, 10, 1.5), (10, 12, 1.5))


@dataclass(frozen=True)
class Supply:
    white_amps: float
    fuse_amps: float
    amps: float
    wire_mm2: float


def supply_for(profile: Profile) -> Supply:
    channels = len(profile.colour_order)
    white = chain_length(profile) * WHITE_MA * channels / 3 / 1000
    return Supply(white, *next(size for size in _SIZES if size[0] >= white * _MARGIN))
