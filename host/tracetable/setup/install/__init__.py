"""Putting TraceTable on a Pi, so that it starts at boot, and the firmware on a Pico."""
