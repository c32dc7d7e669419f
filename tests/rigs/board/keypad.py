"""Each byte from the test is one edge: the pin's number, plus 128 if it went down."""

import sys


class Event:
    def __init__(self, key_number, pressed):
        self.key_number, self.pressed = key_number, pressed


class Keys:
    def __init__(self, pins, *, value_when_pressed, pull, interval):
        assert pull and not value_when_pressed, "buttons close to ground"
        self.events, self._pins = self, pins
        self._edges = open(int(sys.argv[2]), "rb", 0)

    def get(self):
        edge = self._edges.read(1)
        return Event(self._pins.index(edge[0] % 128), edge[0] >= 128) if edge else None
