"""Copies the firmware to a Pico's CIRCUITPY drive, keeping whatever it replaces."""

import getpass
import os
import string
import sys
from itertools import count
from pathlib import Path

import tracetable_firmware
from tracetable_engine.reading.faults import Refused
from tracetable_hardware.panel import PanelError

FIRMWARE = Path(tracetable_firmware.__file__).parent
AT_THE_TOP = ("boot.py", "code.py")
RUN_BEFORE_OURS = ("boot.txt", "code.txt")  # CircuitPython prefers these
GET_CIRCUITPYTHON = "Put CircuitPython 9 or newer on it first, from circuitpython.org."


def likely_drives() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    user = getpass.getuser()
    mounts = ["/Volumes", "/media", "/mnt", f"/media/{user}", f"/run/media/{user}"]
    return sorted(drive for folder in mounts for drive in Path(folder).glob("CIRCUITPY*"))


def is_a_pico(drive: Path) -> bool:
    try:
        said = (drive / "boot_out.txt").read_text(errors="replace")
    except OSError:
        return False
    return "CircuitPython" in said and "Raspberry Pi Pico" in said


def find_drive(given: Path | None) -> Path:
    if given and not is_a_pico(given):
        cause = "this is not a Pico's CIRCUITPY drive: it has no boot_out.txt that names one"
        raise Refused(str(given), f"{cause}. {GET_CIRCUITPYTHON}")
    drives = [given] if given else [drive for drive in likely_drives() if is_a_pico(drive)]
    if not drives:
        mend = f"Plug the Pico in, or name its drive with --to. {GET_CIRCUITPYTHON}"
        raise PanelError(f"No CIRCUITPY drive was found. {mend}")
    if len(drives) > 1:
        raise Refused(", ".join(map(str, drives)), "these are all Picos. Name one with --to.")
    return drives[0]


def flash(drive: Path) -> Path | None:
    """Gives the folder on the drive with the files that were replaced, if any were."""
    modules = [file for file in sorted(FIRMWARE.glob("*.py")) if file.name not in AT_THE_TOP]
    # code.py goes last, since writing it starts the program.
    wanted = {Path("lib", FIRMWARE.name, file.name): file.read_bytes() for file in modules}
    wanted |= {Path(name): (FIRMWARE / name).read_bytes() for name in AT_THE_TOP}
    present = [path for path in (*wanted, *map(Path, RUN_BEFORE_OURS)) if (drive / path).exists()]
    replaced = [path for path in present if (drive / path).read_bytes() != wanted.get(path)]
    kept = next(f for n in count(1) if not (f := drive / f"before-tracetable-{n}").exists())
    for path in replaced:
        _write(kept / path, (drive / path).read_bytes())
    for name in RUN_BEFORE_OURS:
        (drive / name).unlink(missing_ok=True)
    for path, content in wanted.items():
        if path in replaced or path not in present:
            _write(drive / path, content)
    return kept if replaced else None


def _write(path: Path, content: bytes) -> None:
    """All the way to the drive, since it is about to be unplugged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
