"""Finds out which table is attached to this machine, and opens it."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tracetable.device.loop import PanelLoop
from tracetable.device.profiles import find_profile
from tracetable.machine.identity import pi_model
from tracetable_hardware.display import Display, OnTrouble
from tracetable_hardware.i2c import PiBus
from tracetable_hardware.panel import PanelError
from tracetable_hardware.profile import BUILT_IN, Connection, Profile
from tracetable_hardware.screen import Screen


def asked_for(name: str | None, data: Path) -> Profile | None:
    """Return the profile given by name, or else the one in the data folder, if there is one."""
    saved = data / "profile.toml"
    return find_profile(name or str(saved)) if name or os.access(saved, os.F_OK) else None


def caption_on_the_header(asked: Profile | None, on_trouble: OnTrouble) -> Display | None:
    """Return the caption display on the Pi's header, unopened, if the profile has one.

    `on_trouble` is called on the event loop.
    """
    if not (asked and asked.caption and asked.uses_i2c):
        return None
    loop = asyncio.get_running_loop()
    return Display(asked.caption, PiBus(), lambda text: loop.call_soon_threadsafe(on_trouble, text))


def open_table(
    asked: Profile | None,
    on_fault: Callable[[PanelError], object],
    say: Callable[[str], None],
    screen: Screen | None = None,
) -> tuple[Profile, PanelLoop | None]:
    """Open the attached table, or else a virtual one.

    A table that was asked for must open. Picos come and go, so they are only looked for here:
    `Picos` opens them.
    """
    has_pins = pi_model() or os.environ.get("GPIOZERO_PIN_FACTORY")
    profile = asked or BUILT_IN["standard" if has_pins else "virtual"]

    @contextmanager
    def warn_unless_asked_for() -> Iterator[None]:
        try:
            yield
        except PanelError as error:
            if asked:
                raise
            say(str(error))

    if profile.connection is Connection.GPIO:
        from tracetable_hardware.gpio import GpioPanel

        with warn_unless_asked_for():
            return profile, PanelLoop(GpioPanel(profile), on_fault, screen)
    if asked is None or asked.connection is Connection.PICO:
        from tracetable_hardware.pico import NO_PICO, pico_ports

        with warn_unless_asked_for():
            if pico_ports(asked or BUILT_IN["pico"]):
                return asked or BUILT_IN["pico"], None
        if asked:
            raise PanelError(NO_PICO)
        say("No table is attached, so this is a virtual one.")
    return asked or BUILT_IN["virtual"], None
