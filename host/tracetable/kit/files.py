"""The files of one table's kit."""

from tracetable.kit.baffle import baffle
from tracetable.kit.controller import CONTROLLERS
from tracetable.kit.lists import parts_list, pin_table
from tracetable.kit.pods import pods
from tracetable.kit.top import top
from tracetable.kit.wiring import wiring
from tracetable_engine.reading.faults import Refused
from tracetable_hardware.profile import Profile


def kit_files(profile: Profile) -> dict[str, str]:
    """The text of each file, by its name."""
    if profile.connection not in CONTROLLERS:
        mend = "Give --profile standard, --profile smallest or the profile of a real table."
        raise Refused(str(profile.connection), f"this table has nothing to build. {mend}")
    controller = CONTROLLERS[profile.connection]
    return {
        "parts.md": parts_list(profile, controller),
        "pins.md": pin_table(profile, controller),
        "wiring.svg": wiring(profile, controller),
        "top.svg": top(profile).drawing(),
        "baffle.svg": baffle(profile).drawing(),
        "pods.svg": pods(profile).drawing(),
    }
