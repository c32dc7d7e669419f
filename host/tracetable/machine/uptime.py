"""A clock that nobody sets, and that goes on while a laptop sleeps."""

import sys
import time


def uptime() -> float:
    """In seconds. Only on Windows does `time.monotonic` count sleep."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
