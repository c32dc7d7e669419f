"""Turns the edges of one bouncing contact into presses, without delaying them.

Edges come in bursts with quiet between them. A burst that finds the button up is a press, and is
reported at its first closing edge. A burst that finds it down is a release. No timer is needed, as
a burst's last edge tells how the contact came to rest, even after a tap shorter than the quiet.
"""

import math

QUIET_SECONDS = 0.020


class Debounce:
    def __init__(self, *, down: bool = False) -> None:
        """`down` is how the button is found, so that one held from the start gives no press."""
        self._down = down
        self._last_edge = -math.inf
        self._press_due = False

    def edge(self, down: bool, now: float) -> bool:
        """Take an edge at `now` seconds, and say whether it is a new press."""
        # abs(): old kernels stamp edges with the wall clock, which can be set back.
        if abs(now - self._last_edge) >= QUIET_SECONDS:
            self._press_due = not self._down
        self._down, self._last_edge = down, now
        pressed = down and self._press_due
        if pressed:
            self._press_due = False
        return pressed
