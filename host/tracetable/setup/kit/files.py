"""The files of one table's kit."""

from tracetable.setup.kit.baffle import baffle
from tracetable.setup.kit.controller import CONTROLLERS
from tracetable.setup.kit.parts import parts_list
from tracetable.setup.kit.pins import pin_table
from tracetable.setup.kit.pods import pods
from tracetable.setup.kit.sheet import USUAL_KERF, WIDEST_KERF
from tracetable.setup.kit.top import top
from tracetable.setup.kit.wiring import wiring
from tracetable_engine.reading.faults import Refused
from tracetable_hardware.profile import Profile


def kit_files(profile: Profile, kerf: float = USUAL_KERF) -> dict[str, str]:
    """The text of each file, by its name."""
    if profile.connection not in CONTROLLERS:
        mend = "Give --profile standard, --profile smallest or the profile of a real table."
        raise Refused(str(profile.connection), f"this table has nothing to build. {mend}")
    if not 0 <= kerf <= WIDEST_KERF:
        mend = f"Give millimetres from 0 to {WIDEST_KERF}, such as {USUAL_KERF}."
        raise Refused(f"--kerf {kerf:g}", f"this is not the width of a laser's cut. {mend}")
    controller = CONTROLLERS[profile.connection]
    return {
        "parts.md": parts_list(profile, controller),
        "pins.md": pin_table(profile, controller),
        "wiring.svg": wiring(profile, controller),
        "top.svg": top(profile).drawing(kerf),
        "baffle.svg": baffle(profile).drawing(kerf),
        "pods.svg": pods(profile).drawing(kerf),
    }
