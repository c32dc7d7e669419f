"""Each write to the caption is a line for the test, among those of the chain."""

import binascii

import digitalio
import neopixel_write

ENODEV, ETIMEDOUT = 19, 116


class I2C:
    def __init__(self, scl, sda, *, frequency, timeout):
        assert (scl, sda) == (1, 0) and frequency <= 400000
        assert timeout <= 1000, "the lights would wait for a stuck display"
        self._locked = False
        digitalio.claim(0, 1)

    def deinit(self):
        digitalio.release(0, 1)

    def try_lock(self):
        self._locked = True
        return True

    def writeto(self, address, data):
        assert self._locked and len(data) <= 33
        state = digitalio.caption_state()
        if state == "sticking":
            raise OSError(ETIMEDOUT)
        if state == "missing" or address != 0x3C:
            raise OSError(ENODEV)
        if state == "fitted":  # a data line that is held low passes for an acknowledgement
            neopixel_write.wire.write(b"i2c " + binascii.hexlify(data) + b"\n")
