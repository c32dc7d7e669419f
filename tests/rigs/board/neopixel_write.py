"""Each write to the chain is a line of hex for the test."""

import binascii
import sys

wire = open(int(sys.argv[3]), "wb", 0)


def neopixel_write(output, pixels):
    assert output.pin == 15 and output.is_output
    wire.write(binascii.hexlify(pixels) + b"\n")
