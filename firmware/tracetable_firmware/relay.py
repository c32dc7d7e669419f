"""Holds the caption's bytes, and gives them out one I²C write at a time. It touches no hardware."""

from tracetable_firmware import codec

DISPLAY_OFF = b"\x00\xae"  # the same for every controller


class Relay:
    def __init__(self) -> None:
        self.waiting: list[bytes] = []
        self.number = 0  # of the piece in hand
        self.outcome = codec.WRITTEN
        self._used = False

    def begin(self) -> None:
        """The last session's words must not stay on the glass, to mislead or to burn in."""
        if self._used:
            self.waiting = [DISPLAY_OFF]
        self.number, self._used = 0, False

    def take(self, number: int, piece: bytes) -> None:
        """A repeat is not written again: the display would put its dots in the next place."""
        if codec.is_later(number, self.number):
            self.number, self.outcome, self._used = number, codec.WRITTEN, True
            self.waiting = codec.writes_in(piece)

    def wrote(self, outcome: int) -> None:
        """How the first write that was waiting went. A failure gives up the rest."""
        self.outcome = outcome
        self.waiting = self.waiting[1:] if outcome == codec.WRITTEN else []
