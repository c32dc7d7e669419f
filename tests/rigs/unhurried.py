"""A clock for tests that press real buttons at full speed: each press seems to come much later."""

from itertools import count

from tracetable.device.pace import Pace


def take_time_over_each_press():
    counts, delays = Pace.counts, count(10, 10)
    Pace.counts = lambda pace, button, press, now: counts(pace, button, press, now + next(delays))
