"""The Pico's end of the cable. It touches no hardware, and time is passed in."""

import struct

from tracetable_firmware import codec
from tracetable_firmware.relay import Relay
from tracetable_firmware.wiring import LIMIT_MA

SILENCE_MS = 3000
REPEAT_MS = 50
MOST_WAITING = 64
# The first pixel is dim and the rest are dark, in any colour order and on any length of chain.
WAITING_LIGHT = b"\x02\x02\x02" + bytes(codec.LONGEST_BODY - 3)


def within_limit(pixels: bytes, limit_ma: int = LIMIT_MA) -> bytes:
    """Dimmed if need be, whatever the host asked for. A pixel takes 1 mA dark and 60 mA white."""
    spare = (limit_ma - len(pixels) // 3) * 3 * 255 // 59
    asked = sum(pixels)
    return pixels if asked <= spare else bytes([level * spare // asked for level in pixels])


class Link:
    def __init__(self, board_id: bytes) -> None:
        self.pixels = WAITING_LIGHT
        self.held = 0  # a bit for each button that is down
        self.relay = Relay()
        self._board_id = board_id
        self._decoder = codec.Decoder()
        self._begin(0)

    def _begin(self, session: int) -> None:
        """Session 0 is none. Presses from before a new one are dropped."""
        self._session = session
        self._limit_ma = LIMIT_MA  # the next host may know nothing of this table's supply
        self.relay.begin()
        self._presses: list[int] = []
        self._press_number = 1
        self._frame_number = 0
        self._silent_ms = 0
        self._unrepeated_ms = REPEAT_MS

    def button(self, key: int, down: bool) -> None:
        self.held = self.held | 1 << key if down else self.held & ~(1 << key)
        if down and self._session and len(self._presses) < MOST_WAITING:
            self._presses.append(key)

    def wrote(self, outcome: int) -> bytes:
        """Take how the relay's first waiting write went, and give what is to be sent."""
        self.relay.wrote(outcome)
        return self._relayed()

    def step(self, received: bytes, passed_ms: int) -> bytes:
        """Take what has arrived, and give what is to be sent."""
        self._silent_ms = min(self._silent_ms + passed_ms, SILENCE_MS)
        self._unrepeated_ms = min(self._unrepeated_ms + passed_ms, REPEAT_MS)
        out = b""
        for message in self._decoder.feed(received) if received else ():
            out += self._take(*message)
        if self._session and self._silent_ms == SILENCE_MS:
            self._begin(0)
            self.pixels = WAITING_LIGHT
        if self._presses and self._unrepeated_ms == REPEAT_MS:
            self._unrepeated_ms = 0
            out += self._say(codec.PRESS, self._press_number, bytes(self._presses[:1]))
        return out

    def _take(self, kind: int, session: int, number: int, body: bytes) -> bytes:
        if kind == codec.HELLO and session != self._session:
            self._begin(session)
        if not session or session != self._session:
            return b""
        self._silent_ms = 0
        if kind == codec.HELLO:
            return self._say(codec.GREETING, codec.VERSION, self._board_id)
        if kind == codec.SHOW:
            if codec.is_later(number, self._frame_number):
                self._frame_number, self.pixels = number, within_limit(body, self._limit_ma)
            return self._say(codec.SHOWN, self._frame_number, struct.pack(">H", self.held))
        if kind == codec.LIMIT:
            self._limit_ma = max(number, LIMIT_MA)
            return self._say(codec.LIMITED, number, b"")
        if kind == codec.RELAY:
            self.relay.take(number, body)
            return self._relayed()
        if kind == codec.TAKEN and self._presses and number == self._press_number:
            self._presses.pop(0)
            self._press_number = (number + 1) % codec.NUMBERS
            self._unrepeated_ms = REPEAT_MS
        return b""

    def _relayed(self) -> bytes:
        if self.relay.waiting or not self._session:
            return b""
        return self._say(codec.RELAYED, self.relay.number, bytes([self.relay.outcome]))

    def _say(self, kind: int, number: int, body: bytes) -> bytes:
        return codec.encode(kind, self._session, number, body)
