"""A cable that damages what it carries, and running a command beside it."""

import subprocess

from tests.rigs.trio import ROOT


def rough_cable(chance):
    def noise(data):
        data, at = bytearray(data), chance.randrange(len(data))
        match chance.randrange(16):
            case 0:
                del data[at : at + chance.choice([1, 300])]
            case 1:
                data[at] ^= 1 << chance.randrange(8)
            case 2:
                data *= 2
            case 3:
                data[at:at] = b"AT+GCAP\r\n"
        return [data[:at], data[at:]]

    return noise


def run(usb, *arguments):
    return subprocess.run(
        [*usb.command, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=60
    )
