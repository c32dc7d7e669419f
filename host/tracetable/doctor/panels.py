"""Opens the Panel that a profile describes, and looks for stuck buttons on it."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Protocol, runtime_checkable

from tracetable.doctor.findings import Finding, Verdict, fault, sound
from tracetable_hardware.panel import Button, Panel, PanelError
from tracetable_hardware.profile import Connection, Profile
from tracetable_hardware.virtual import VirtualPanel

MakePanel = Callable[[Profile], Panel]


@runtime_checkable
class TellsHeld(Protocol):
    def held(self) -> set[Button]: ...


def make_panel(profile: Profile) -> Panel:
    if profile.connection is Connection.GPIO:
        from tracetable_hardware.gpio import GpioPanel

        return GpioPanel(profile)
    return VirtualPanel()


def lights_and_buttons(profile: Profile) -> Iterator[Finding]:
    try:
        with closing(make_panel(profile)) as panel:
            panel.open(lambda _button: None)
            held = panel.held() if isinstance(panel, TellsHeld) else None
    except PanelError as error:
        yield Finding(Verdict.FAULT, str(error))  # it carries its own mend
        return
    yield sound("The lights and buttons can be opened.")
    for button in sorted(held or ()):
        yield fault(
            f"The button {button.name.lower()} on GPIO{profile.pins[button]} is stuck down.",
            "Free its cap, look for a short to ground, and use its NO contact rather than NC.",
        )
    if held == set():
        yield sound("No button is stuck.")
