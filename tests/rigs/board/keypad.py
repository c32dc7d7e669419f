"""Scans contacts as CircuitPython does, but runs ahead of the clock, so a press takes no time.

Each message from the test is a pin, whether its contact is closed, and for how many microseconds.
"""

import struct
import sys

import supervisor

TICKS = 1 << 29


class Event:
    def __init__(self, key_number, pressed, timestamp):
        self.key_number, self.pressed, self.timestamp = key_number, pressed, timestamp


class Keys:
    def __init__(self, pins, *, value_when_pressed, pull, interval):
        assert pull and not value_when_pressed, "buttons close to ground"
        self.events, self._pins, self._interval = self, pins, round(interval * 1e6)
        self._moves = open(int(sys.argv[2]), "rb", 0)
        self._seen, self._queue = {}, []
        self._start, self._microseconds = supervisor.ticks_ms(), 0

    def get(self):
        if not self._queue:
            now = (supervisor.ticks_ms() - self._start) % TICKS * 1000
            self._microseconds = max(self._microseconds, now)
            while move := self._moves.read(6):
                self._scan(*struct.unpack(">BBI", move))
        return self._queue.pop(0) if self._queue else None

    def _scan(self, pin, closed, lasting):
        next_scan = self._microseconds + -self._microseconds % self._interval
        self._microseconds += lasting
        if next_scan < self._microseconds and closed != self._seen.get(pin, 0):
            self._seen[pin] = closed
            ticks = (self._start + next_scan // 1000) % TICKS
            self._queue.append(Event(self._pins.index(pin), bool(closed), ticks))
