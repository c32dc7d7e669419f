"""Waiting for another thread or process, with no fixed sleeps."""

import time

import psutil


def until(look, seconds=30):
    """The first true thing that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


def pause_briefly(pid):
    """Stop a process and let it go on, as Ctrl-Z and `fg` do. That cuts a blocked write short."""
    (process := psutil.Process(pid)).suspend()
    until(lambda: process.status() == psutil.STATUS_STOPPED)
    process.resume()
