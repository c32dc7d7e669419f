"""Turns dots and a glow into a display's I²C writes, with luma.oled. It does no I/O.

luma writes to a tape, and the tape is played to a Pi's bus or down a Pico's cable. Given a real
bus, luma would write to it again as Python exits, and a stuck display would hang that. It also
keeps every device that it ever made, so there is one for each controller, which tables share.
"""

import threading
from functools import cache

from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image

from tracetable_hardware.profile import OledChip
from tracetable_hardware.screen import HEIGHT, WIDTH, Dots, Glow

_CONTRAST = {Glow.BRIGHT: 0xCF, Glow.DIM: 0x10}


class _Tape:
    """As much of an SMBus as luma uses."""

    def __init__(self) -> None:
        self._writes: list[bytes] = []

    def write_i2c_block_data(self, _address: int, control: int, data: list[int]) -> None:
        self._writes.append(bytes([control, *data]))

    def take(self) -> list[bytes]:
        writes, self._writes = self._writes, []
        return writes


class Oled:
    def __init__(self, caption: OledChip) -> None:
        self._tape, self._lock = _Tape(), threading.Lock()
        self._device = getattr(device, caption)(i2c(bus=self._tape), width=WIDTH, height=HEIGHT)
        # luma's first write switches the display off and sets it up. Without the switching off,
        # it can go before every picture, and a display that has lost power needs nothing else.
        control, _off, *settings = self._tape.take()[0]
        self._setting_up = bytes([control, *settings])

    def writes(self, dots: Dots, glow: Glow) -> list[bytes]:
        """All that a display needs to show this, whatever state it is in."""
        with self._lock:
            self._device.display(Image.frombytes("1", (WIDTH, HEIGHT), dots))
            if glow is Glow.OFF:
                self._device.hide()
            else:
                self._device.contrast(_CONTRAST[glow])
                self._device.show()
            return [self._setting_up, *self._tape.take()]


@cache
def oled_for(caption: OledChip) -> Oled:
    return Oled(caption)
