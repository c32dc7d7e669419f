"""Finds out which table is attached to this machine, and opens it."""

import os
from collections.abc import Callable
from pathlib import Path

from tracetable.loop import PanelLoop
from tracetable.profiles import find_profile
from tracetable_hardware.panel import PanelError
from tracetable_hardware.profile import BUILT_IN, Connection, Profile


def pi_model(root: Path = Path("/")) -> str | None:
    """Such as `Raspberry Pi 4 Model B Rev 1.4`, or None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def asked_for(name: str | None, data: Path) -> Profile | None:
    """The profile given by name, or else the one in the data folder, if there is one."""
    saved = data / "profile.toml"
    return find_profile(name or str(saved)) if name or os.access(saved, os.F_OK) else None


def open_table(
    asked: Profile | None, on_fault: Callable[[PanelError], object], say: Callable[[str], None]
) -> tuple[Profile, PanelLoop | None]:
    """A table that was asked for must open. Otherwise a virtual one stands in for it.

    Picos come and go, so they are only looked for here: `Picos` opens them.
    """
    has_pins = pi_model() or os.environ.get("GPIOZERO_PIN_FACTORY")
    profile = asked or BUILT_IN["standard" if has_pins else "virtual"]
    if profile.connection is Connection.GPIO:
        from tracetable_hardware.gpio import GpioPanel

        try:
            return profile, PanelLoop(GpioPanel(profile), on_fault)
        except PanelError as error:
            if asked:
                raise
            say(str(error))
    if asked is None or asked.connection is Connection.PICO:
        from tracetable_hardware.pico import NO_PICO, pico_ports

        if pico_ports(asked or BUILT_IN["pico"]):
            return asked or BUILT_IN["pico"], None
        if asked:
            raise PanelError(NO_PICO)
        say("No table is attached, so this is a virtual one.")
    return asked or BUILT_IN["virtual"], None
