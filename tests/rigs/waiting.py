"""Waiting for another thread or process, with no fixed sleeps."""

import time


def until(look, seconds=30):
    """The first true thing that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found
