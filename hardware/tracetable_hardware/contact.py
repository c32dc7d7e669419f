"""One button on one pin, read through gpiozero and debounced here.

lgpio's filter reports a level only once it has held. That is kept short, to stop spikes on the
wire: long enough for chatter, it would delay every press and drop quick taps. gpiozero's Button
does not pass on the time of an edge, which tells chatter from a press even when the Pi is busy.
"""

import logging
from typing import Any

from tracetable_hardware.debounce import Debounce
from tracetable_hardware.panel import Button, OnPress, PanelError

_SPIKE_SECONDS = 0.001
_log = logging.getLogger(__name__)


class Contact:
    """gpiozero refers to a callback only weakly, so keep this for as long as it should report."""

    def __init__(self, button: Button, gpio: int, factory: Any, on_press: OnPress) -> None:
        from gpiozero import InputDevice

        self.button = button
        self._on_press = on_press
        self._ticks_diff = factory.ticks_diff
        self._ticks: float | None = None
        self._seconds = 0.0
        self._device: Any = None
        try:
            self._device = InputDevice(gpio, pull_up=True, pin_factory=factory)
            self._debounce = Debounce(down=self.down)
            self.listen()
        except Exception as error:  # each factory has errors of its own
            self.close()
            raise PanelError(
                f"GPIO{gpio}, the pin of {button.name.lower()}, cannot be read ({error}). "
                "Stop any other program that uses it, such as another TraceTable, "
                "or give the button another pin in the profile."
            ) from error

    def listen(self) -> None:
        """Claim the pin's edges, afresh if they are claimed already."""
        pin = self._device.pin
        pin.when_changed = None
        pin.edges, pin.bounce = "both", _SPIKE_SECONDS
        pin.when_changed = self._changed

    @property
    def down(self) -> bool:
        return bool(self._device.is_active)

    def close(self) -> None:
        if self._device is not None and not self._device.closed:
            # Closing an lgpio pin does not cancel its callback.
            self._device.pin.when_changed = None
            self._device.close()

    def _changed(self, ticks: float, level: int) -> None:
        # All the buttons share one thread, which a single exception would end.
        try:
            if self._debounce.edge(not level, self._clock(ticks)):
                self._on_press(self.button)
        except Exception:
            _log.exception("A press of %s was lost", self.button.name.lower())

    def _clock(self, ticks: float) -> float:
        """Seconds since the first edge. The unit and origin of ticks are the factory's affair."""
        if self._ticks is not None:
            self._seconds += self._ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._seconds
