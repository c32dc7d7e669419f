"""Puts CircuitPython on a new Pico, and the firmware on its drive, keeping what that replaces."""

import os
import struct
from contextlib import suppress
from itertools import count
from pathlib import Path

from tracetable.device import pico_drives
from tracetable.device.pico_drives import RUN_BEFORE_OURS, PicoDrive, State, firmware_files, pico_at
from tracetable_engine.reading.faults import Refused
from tracetable_hardware.panel import PanelError

GET_CIRCUITPYTHON = (
    f"Put CircuitPython {pico_drives.OLDEST_CIRCUITPYTHON} or newer on it first, "
    "from circuitpython.org."
)
LARGEST_UF2 = 8 * 2**20  # a block is twice what it holds, and a Pico 2 holds 4 MB
_BLOCK = struct.Struct("<4s24xI256s224x")  # of a UF2 file: its mark, its chip and its part
_RP2040, _RP2350 = 0xE48BFF56, 0xE48BFF59


def find_drive(given: Path | None) -> Path:
    drives = list(filter(None, [pico_at(given)])) if given else pico_drives.pico_drives()
    if given and not drives:
        cause = "this is not a Pico's CIRCUITPY drive: it has no boot_out.txt that names one"
        raise Refused(str(given), f"{cause}. {GET_CIRCUITPYTHON}")
    if not drives:
        mend = f"Plug the Pico in, or name its drive with --to. {GET_CIRCUITPYTHON}"
        raise PanelError(f"No CIRCUITPY drive was found. {mend}")
    if len(drives) > 1:
        paths = ", ".join(str(drive.path) for drive in drives)
        raise Refused(paths, "these are all Picos. Name one with --to.")
    if drives[0].state in (State.BOOTLOADER, State.OLD_CIRCUITPYTHON):
        raise Refused(str(drives[0].path), f"this Pico cannot run it yet. {GET_CIRCUITPYTHON}")
    return drives[0].path


def flash(drive: Path) -> Path | None:
    """Gives the folder on the drive with the files that were replaced, if any were."""
    wanted = firmware_files()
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


def put_circuitpython_on(drive: PicoDrive, name: str, uf2: bytes) -> None:
    """Copy a download to a Pico's bootloader, which would ignore a wrong one without a word."""
    is_whole = 0 < len(uf2) <= LARGEST_UF2 and len(uf2) % _BLOCK.size == 0
    blocks = list(_BLOCK.iter_unpack(uf2)) if is_whole else []
    marks, program = {mark for mark, _, _ in blocks}, b"".join(part for _, _, part in blocks)
    if marks != {b"UF2\n"} or b"CircuitPython" not in program:
        raise Refused(name, "this is not CircuitPython. Choose the .uf2 from circuitpython.org.")
    model, wanted = ("Pico 2", _RP2350) if drive.is_a_pico_2 else ("Pico", _RP2040)
    if not any(chip == wanted for _, chip, _ in blocks):
        raise Refused(name, f"this is for another board. Download the one for the {model}.")
    with (drive.path / "circuitpython.uf2").open("wb") as file:
        file.write(uf2)
        file.flush()
        with suppress(OSError):  # the Pico restarts at the last block, and its drive is gone
            os.fsync(file.fileno())


def _write(path: Path, content: bytes) -> None:
    """All the way to the drive, since it is about to be unplugged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
