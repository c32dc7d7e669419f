"""A clock for tests that press real buttons at full speed: each press seems to come much later."""

import sys
from itertools import count

from tracetable.device.pace import Pace

UNHURRIED = [sys.executable, "-m", "tests.rigs.unhurried"]


def take_time_over_each_press():
    counts, delays = Pace.counts, count(10, 10)
    Pace.counts = lambda pace, button, press, now: counts(pace, button, press, now + next(delays))


if __name__ == "__main__":
    from tracetable.cli import main

    take_time_over_each_press()
    main(sys.argv[1:])
