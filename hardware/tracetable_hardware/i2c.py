"""The caption's bus on a Pi, and its failures as advice."""

import threading
from collections.abc import Callable

from tracetable_firmware.wiring import CAPTION_ADDRESS
from tracetable_hardware.display import CaptionError

DEVICE = "/dev/i2c-1"
STUCK_AFTER = 3.0  # seconds; a picture takes a tenth of one, even at 100 kHz

_WIRES = "its four wires (3V3, GND, SDA to GPIO2 and SCL to GPIO3)"
_STUCK = f"The caption is stuck. Look for a short in {_WIRES}, and switch the table off and on."


class PiBus:
    def send(self, writes: list[bytes], on_stuck: Callable[[str], None]) -> None:
        alarm = threading.Timer(STUCK_AFTER, on_stuck, [_STUCK])
        alarm.daemon = True
        alarm.start()
        try:
            from smbus2 import SMBus

            with SMBus(DEVICE) as bus:
                for control, *data in writes:
                    bus.write_i2c_block_data(CAPTION_ADDRESS, control, data)
        except (OSError, ImportError) as error:
            raise CaptionError(_explain(error)) from error
        finally:
            alarm.cancel()


def _explain(error: OSError | ImportError) -> str:
    install = "Run `sudo scripts/install`, and restart the Pi."
    if isinstance(error, ImportError):
        return f"The caption's library cannot be loaded ({error}). {install}"
    if isinstance(error, FileNotFoundError):
        return f"The caption needs I²C, which is off: there is no {DEVICE}. {install}"
    if isinstance(error, PermissionError):
        return (
            f"The caption is dark, because this user may not open {DEVICE}. {install} "
            "For a user of your own, run `sudo usermod -aG i2c $USER` and log in again."
        )
    if isinstance(error, TimeoutError):
        return _STUCK
    return (
        f"The caption does not answer ({error.strerror}). Check {_WIRES}. "
        "If none is fitted, put caption = false in the profile."
    )
