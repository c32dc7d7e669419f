"""The data port, over a descriptor that the test hands down. Writes are partial, as on a board."""

import sys


class Port:
    connected = True
    timeout = write_timeout = None

    def __init__(self):
        self._file = open(int(sys.argv[1]), "r+b", 0)

    def read(self, size):
        assert self.timeout == 0, "this would block for ever"
        return self._file.read(size)

    def write(self, data):
        assert self.write_timeout == 0, "this would block for ever"
        return self._file.write(data[:23])


data = None


def enable(**ports):
    global data
    data = Port() if ports["data"] else None
