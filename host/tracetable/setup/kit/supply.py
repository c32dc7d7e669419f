"""Sizes the pixels' supply, fuse and wire for full white, which a fault can bring about."""

from dataclasses import dataclass

from tracetable_hardware.layout import chain_length
from tracetable_hardware.power import WHITE_MA
from tracetable_hardware.profile import Profile

_MARGIN = 1.15
_OPENS_AT = 1.35  # a blade fuse may carry anything less than this, times its rating, for ever
_FUSES = (4, 5, 7.5, 10)
_SUPPLIES = {6: 0.75, 8: 1, 12: 1.5, 15: 1.5}  # amps, and the mm² of wire that carries them


@dataclass(frozen=True)
class Supply:
    white_amps: float
    fuse_amps: float
    amps: float
    wire_mm2: float


def supply_for(profile: Profile) -> Supply:
    channels = len(profile.colour_order)
    white = chain_length(profile) * WHITE_MA * channels / 3 / 1000
    fuse = next(amps for amps in _FUSES if amps >= white * _MARGIN)
    supply = next(amps for amps in _SUPPLIES if amps >= fuse * _OPENS_AT)
    return Supply(white, fuse, supply, _SUPPLIES[supply])
