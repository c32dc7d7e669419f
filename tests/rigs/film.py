"""A trio's lights on a made-up clock."""

import colorsys
from functools import cache

from tracetable.device.lights.palette import DIM, SIGNALS
from tracetable.device.lights.show import Show


class Film:
    def __init__(self, trio, lamps=True):
        self.trio, self.now, self.frames = trio, 0.0, []
        self.show = Show(trio.table, self.now, lamps=lamps)
        trio.table.watch(lambda change: self.show.changed(change, self.now))

    def run(self, seconds):
        start, end = len(self.frames), self.now + seconds
        while self.now < end:
            frame, wait = self.show.frame(self.now)
            self.frames.append((self.now, frame))
            self.now = min(end, self.now + (wait or seconds))
        return [frame for _, frame in self.frames[start:]]


def differ_by_more_than_a_shade(one, other):
    """Whether some lamp is lit in one frame and dark in the other, or has another hue."""
    return any(map(_far_apart, one, other))


@cache
def _far_apart(a, b):
    if a in SIGNALS and b in SIGNALS:  # which `test_lights` holds apart
        return a != b
    dimmer, brighter = sorted((max(a), max(b)))
    if dimmer < 100:
        return brighter >= max(DIM) and dimmer < 0.4 * brighter
    (hue, vivid, _), (other, other_vivid, _) = (colorsys.rgb_to_hsv(*it) for it in (a, b))
    turned = min(vivid, other_vivid) > 0.4 and 1 / 6 <= abs(hue - other) <= 5 / 6
    return turned or abs(vivid - other_vivid) > 0.5
