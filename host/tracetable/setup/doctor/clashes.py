"""Finds the table's pins among those that config.txt gives to something else."""

import re
from collections.abc import Iterator
from pathlib import Path

from tracetable.setup.doctor.findings import Finding, fault
from tracetable.setup.install.boot import Setting, is_on, named, parameters
from tracetable_hardware.profile import I2C_PINS, Profile

_I2S = (18, 19, 20, 21)
_PARAMETERS = {"i2c_arm": (2, 3), "i2c": (2, 3), "i2s": _I2S}
# By a pattern for the overlay's name: pins that it always takes, and those that it can be given.
_OVERLAYS: dict[str, tuple[tuple[int, ...], dict[str, int]]] = {
    "w1-gpio(-pi5)?": ((), {"gpiopin": 4}),
    "gpio-ir": ((), {"gpio_pin": 18}),
    "gpio-ir-tx": ((), {"gpio_pin": 18}),
    "gpio-fan": ((), {"gpiopin": 12}),
    "gpio-shutdown": ((), {"gpio_pin": 3}),
    "gpio-poweroff": ((), {"gpiopin": 26}),
    "gpio-key": ((), {"gpio": 3}),
    "pps-gpio": ((), {"gpiopin": 18}),
    "i2c-gpio": ((), {"i2c_gpio_sda": 23, "i2c_gpio_scl": 24}),
    "pwm": ((), {"pin": 18}),
    "pwm-2chan": ((), {"pin": 18, "pin2": 19}),
    "spi1-1cs": ((19, 20, 21), {"cs0_pin": 18}),
    "spi1-2cs": ((19, 20, 21), {"cs0_pin": 18, "cs1_pin": 17}),
    "spi1-3cs": ((19, 20, 21), {"cs0_pin": 18, "cs1_pin": 17, "cs2_pin": 16}),
    "uart3|uart2-pi5": ((4, 5), {}),
    "uart5|uart4-pi5": ((12, 13), {}),
    "(hifiberry|iqaudio|googlevoicehat|max98357a).*": (_I2S, {}),
    "dpi24": (tuple(range(28)), {}),
}


def clashes(profile: Profile, lines: list[Setting], config: Path) -> Iterator[Finding]:
    ours = {gpio: button.name.lower() for button, gpio in profile.pins.items()}
    ours[profile.data_pin] = "the pixel data"
    if profile.caption:
        ours |= dict.fromkeys(I2C_PINS, "the caption")
    for line, pins in _claims(lines):
        if profile.caption and line.startswith("dtparam=i2c"):
            continue  # that is the caption's own bus
        if shared := [f"GPIO{gpio} ({ours[gpio]})" for gpio in pins if gpio in ours]:
            yield fault(
                f"`{line}` in {config} takes {', '.join(shared)}.",
                "Remove that line and restart the Pi, or move the wire and change the profile.",
            )


def _claims(lines: list[Setting]) -> Iterator[tuple[str, tuple[int, ...]]]:
    for name, value in parameters(lines).items():
        if is_on(value):
            yield f"dtparam={name}={value}", _PARAMETERS.get(name, ())
    if is_on(dict(lines).get("enable_uart")):
        yield "enable_uart=1", (14, 15)
    for key, value in lines:
        if key == "dtoverlay":
            yield f"{key}={value}", _overlay_pins(value)


def _overlay_pins(overlay: str) -> tuple[int, ...]:
    name, _, rest = overlay.replace(":", ",", 1).partition(",")
    known = (pins for pattern, pins in _OVERLAYS.items() if re.fullmatch(pattern, name))
    # An overlay that we do not know may still name its pin in the usual way.
    fixed, movable = next(known, ((), dict.fromkeys(("gpio", "gpiopin", "gpio_pin"), -1)))
    given = {key: int(value) for key, value in named(rest).items() if value.isdecimal()}
    return (*fixed, *(given.get(key, usual) for key, usual in movable.items()))
