"""Turns the edges that the key scanner sees into presses and releases. Time is passed in.

A button is down once its contact has stayed closed for longer than a spike lasts, and up once it
has stayed open for longer than any gap in a bounce. So bounce of any length is one press.
"""

SCAN_MS = 2
CLOSED_MS = 4  # a spike that one scan happens to see is over by the next
OPEN_MS = 20
TICKS = 1 << 29  # where supervisor.ticks_ms() wraps round


def ms_between(earlier: int, later: int) -> int:
    """Less than 0 if `later` is in fact the earlier."""
    return (later - earlier + TICKS // 2) % TICKS - TICKS // 2


class Contacts:
    """Both methods give the changes that are now certain: each a key, and whether it is down."""

    def __init__(self) -> None:
        self._down: set[int] = set()
        self._changing: dict[int, int] = {}  # since when a contact has differed from its button

    def edge(self, key: int, closed: bool, ticks: int) -> list[tuple[int, bool]]:
        changes = self.settled(ticks)
        if closed == (key in self._down):
            self._changing.pop(key, None)
        else:
            self._changing[key] = ticks
        return changes

    def settled(self, ticks: int) -> list[tuple[int, bool]]:
        changes = []
        for key, since in list(self._changing.items()):
            down = key not in self._down
            if ms_between(since, ticks) >= (CLOSED_MS if down else OPEN_MS):
                del self._changing[key]
                self._down ^= {key}
                changes.append((key, down))
        return changes
