"""The caption's bus behind a Pico: it hands writes from the caption's thread to the cable's."""

import threading
from collections.abc import Callable

from tracetable_firmware import codec
from tracetable_hardware.display import CaptionError
from tracetable_hardware.pico_link import HostLink

_WIRES = "its four wires (3V3, GND, SDA to GP0 and SCL to GP1)"


class PicoBus:
    def __init__(self, port: str, wake_the_cable: Callable[[], None]) -> None:
        self._port, self._wake_the_cable = port, wake_the_cable
        self._turn = threading.Condition()
        self._writes: list[bytes] | None = None
        self._given_to: HostLink | None = None
        self._outcome = codec.WRITTEN
        self._ended = False

    def send(self, writes: list[bytes], on_stuck: Callable[[str], None]) -> None:
        """A Pico that has gone silent has a notice of its own, so this only waits for it."""
        with self._turn:
            if self._ended:
                return
            self._writes, self._given_to = writes, None
            self._wake_the_cable()
            self._turn.wait_for(lambda: self._writes is None or self._ended)
        caption = f"The caption of the Pico on {self._port}"
        if self._outcome == codec.STUCK:
            mend = f"Look for a short in {_WIRES}, then unplug the Pico and plug it in again."
            raise CaptionError(f"{caption} is stuck. {mend}")
        if self._outcome != codec.WRITTEN:
            mend = f"Check {_WIRES}. If none is fitted, put caption = false in the profile."
            raise CaptionError(f"{caption} does not answer. {mend}")

    def carry(self, link: HostLink) -> None:
        """For the cable's thread, each time round. A new session starts the picture again."""
        with self._turn:
            if self._writes is None:
                return
            if self._given_to is not link:
                self._given_to = link
                link.relay(self._writes)
            elif link.relayed is not None:
                self._writes, self._outcome = None, link.relayed
                self._turn.notify()

    def end(self) -> None:
        """The cable has gone, so nothing waits for it any more."""
        with self._turn:
            self._ended = True
            self._turn.notify()
