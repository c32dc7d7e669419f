"""Finds the Pi's header of pins, as a gpiozero pin factory."""

import importlib
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tracetable_hardware.panel import PanelError

DEVICES = Path("/dev")
_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_NOT_A_PI = (
    "This computer has no Raspberry Pi header for the buttons. "
    "Run this on the table's Pi, or use --profile virtual."
)


def open_header(taken: ExitStack) -> Any:
    """The factory that gpiozero has been told to use, or else our own, which `taken` closes."""
    try:
        from gpiozero import Device
    except ImportError as error:
        raise PanelError(
            f"The buttons cannot be read ({error}). "
            'Install the libraries for a real table: pip install ".[pi]" in the clone.'
        ) from error

    name = os.environ.get("GPIOZERO_PIN_FACTORY")
    if Device.pin_factory is None and not name:
        factory = _open_lgpio(taken)
        taken.callback(factory.close)
        return factory
    try:
        Device.ensure_pin_factory()
    except Exception as error:  # each factory has errors of its own
        raise PanelError(
            f'GPIOZERO_PIN_FACTORY is "{name}", which cannot be used ({error}). '
            "Correct it or unset it."
        ) from error
    return Device.pin_factory


def _open_lgpio(taken: ExitStack) -> Any:
    numbers = (path.name.removeprefix("gpiochip") for path in DEVICES.glob("gpiochip*"))
    chips = sorted(int(number) for number in numbers if number.isdecimal())
    if not chips:
        raise PanelError(_NOT_A_PI)
    chip = _header_chip(_import_lgpio(), chips, taken)
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except Exception as error:
        raise PanelError(
            f"gpiozero cannot open gpiochip{chip} ({error}). "
            "Update it with `pip install --upgrade gpiozero`."
        ) from error


def _import_lgpio() -> Any:
    install = (
        "On a Raspberry Pi, run `sudo apt install python3-lgpio` and make the virtual environment "
        "with --system-site-packages. On any other computer, use --profile virtual."
    )
    try:
        lgpio = importlib.import_module("lgpio")
    except ImportError as error:
        raise PanelError(f"The buttons need lgpio, which is missing. {install}") from error
    except OSError as error:
        raise PanelError(
            f"lgpio cannot keep its working file in the current folder ({error}). "
            "Start TraceTable from a folder that you can write to."
        ) from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise PanelError(
            f"The lgpio that pip installed is an empty one: `pip uninstall lgpio`. {install}"
        )
    return lgpio


def _header_chip(lgpio: Any, chips: list[int], taken: ExitStack) -> int:
    """The header's chip changes its number between kernels, but not its label."""
    refused = False
    for chip in chips:
        try:
            if _label(lgpio, chip, taken) in _LABELS:
                return chip
        except lgpio.error:
            refused = True
    if refused:
        raise PanelError(
            "This user may not open the GPIO pins. "
            "Run `sudo usermod -aG gpio,spi $USER`, then log out and in again."
        )
    raise PanelError(_NOT_A_PI)


def _label(lgpio: Any, chip: int, taken: ExitStack) -> str:
    handle = lgpio.gpiochip_open(chip)
    taken.callback(lgpio.gpiochip_close, handle)  # not now, since it sleeps for a tenth of a second
    _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
    return str(label)
