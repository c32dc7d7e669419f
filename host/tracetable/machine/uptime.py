"""A clock that nobody sets, and that goes on while a laptop sleeps."""

import sys
import time


def uptime() -> float:
    """Return the clock's seconds, counting sleep, which `time.monotonic` does only on Windows."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
