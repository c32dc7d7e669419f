"""Runs `tracetable` with the serial ports and the drives of a folder, in place of the machine's."""

import json
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import serial.tools.list_ports

from tests.rigs.unhurried import take_time_over_each_press
from tests.rigs.warm import Warm
from tracetable.device import pico_drives

PICO_DATA = {"vid": 0x239A, "pid": 0x80F4, "interface": "CircuitPython CDC2 control"}


class Usb:
    def __init__(self, folder):
        self._file = folder / "usb.json"
        self.command = [sys.executable, "-m", "tests.rigs.usb", self._file]
        self.warm = Warm(partial(mock, self._file, take_time_over_each_press))
        self.drives = folder / "drives"  # each folder in this one is a drive that is plugged in
        self.drives.mkdir(exist_ok=True)
        self.lists()

    def lists(self, *picos, others=()):
        ports = [{"device": pico.port, **PICO_DATA} for pico in picos]
        self._file.with_suffix(".new").write_text(json.dumps([*ports, *others]))
        self._file.with_suffix(".new").replace(self._file)


def main(keep_time=take_time_over_each_press):
    from tracetable import cli
    from tracetable.classroom.wired import supervisor

    listing = sys.argv[1]
    mock(listing, keep_time)
    # With a table on a Pi's pins, the Picos belong to the room, which is another process.
    in_the_room = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})  # lgpio may have changed the folder
import {keep_time.__module__}, tests.rigs.usb, tracetable.cli.room_process
tests.rigs.usb.mock({listing!r}, {keep_time.__module__}.{keep_time.__name__})
tracetable.cli.room_process.main()"""
    supervisor.COMMAND = [sys.executable, "-c", in_the_room]
    cli.main(sys.argv[2:])


def mock(listing, keep_time):
    serial.tools.list_ports.comports = lambda: [
        SimpleNamespace(**port) for port in json.loads(Path(listing).read_text())
    ]
    pico_drives.likely_drives = lambda: sorted(Path(listing).with_name("drives").glob("*"))
    keep_time()


if __name__ == "__main__":
    main()
