import time


class runtime:
    autoreload = True


def _ms():
    return time.time_ns() // 1_000_000


_START = _ms()


def ticks_ms():
    """It wraps round after half a second, so that every test meets that."""
    return (_ms() - _START - 500) % (1 << 29)
