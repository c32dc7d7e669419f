"""Runs once after a hard reset: gives the Pico a second serial port, for the link alone."""

import usb_cdc

# With no console, no other program's Ctrl-C can end the firmware. Safe mode brings it back.
usb_cdc.enable(console=False, data=True)
