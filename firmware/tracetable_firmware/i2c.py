"""One write to the caption, which ends within milliseconds whatever the display does.

It uses bitbangio, whose wait for the clock line can be short. busio's is fixed at a whole second,
for which the lights and presses would stop.
"""

import bitbangio
import board
import digitalio
import microcontroller

from tracetable_firmware import codec
from tracetable_firmware.wiring import CAPTION_ADDRESS, SCL_PIN, SDA_PIN

PATIENCE_US = 255


def write_to_caption(data: bytes) -> int:
    scl, sda = getattr(board, f"GP{SCL_PIN}"), getattr(board, f"GP{SDA_PIN}")
    try:
        # A data line that is held low would pass for the display's acknowledgement.
        if not (_is_free(scl) and _is_free(sda)):
            return codec.STUCK
        bus = bitbangio.I2C(scl, sda, frequency=400000, timeout=PATIENCE_US)
        try:
            bus.try_lock()
            bus.writeto(CAPTION_ADDRESS, data)
        finally:
            bus.deinit()
    except OSError:
        return codec.UNANSWERED
    except ValueError:  # the pins are still held by a bus that stuck as it was being made
        return codec.STUCK
    return codec.WRITTEN


def _is_free(pin: "microcontroller.Pin") -> bool:
    line = digitalio.DigitalInOut(pin)
    line.switch_to_input(digitalio.Pull.UP)
    high = line.value
    line.deinit()
    return high
