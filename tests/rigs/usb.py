"""Runs `tracetable` with the serial ports that a JSON file lists, in place of the machine's."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import serial.tools.list_ports

from tests.rigs.unhurried import take_time_over_each_press

PICO_DATA = {"vid": 0x239A, "pid": 0x80F4, "interface": "CircuitPython CDC2 control"}


class Usb:
    def __init__(self, folder):
        self._file = folder / "usb.json"
        self.command = [sys.executable, "-m", "tests.rigs.usb", self._file]
        self.lists()

    def lists(self, *picos, others=()):
        ports = [{"device": pico.port, **PICO_DATA} for pico in picos]
        self._file.with_suffix(".new").write_text(json.dumps([*ports, *others]))
        self._file.with_suffix(".new").replace(self._file)


def main(keep_time=take_time_over_each_press):
    from tracetable import cli

    file = Path(sys.argv[1])
    serial.tools.list_ports.comports = lambda: [
        SimpleNamespace(**port) for port in json.loads(file.read_text())
    ]
    keep_time()
    cli.main(sys.argv[2:])


if __name__ == "__main__":
    main()
