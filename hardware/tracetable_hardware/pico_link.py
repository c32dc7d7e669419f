"""The host's end of the cable, for one session. It does no I/O, and time is passed in."""

from collections.abc import Callable
from math import inf

from tracetable_firmware import codec

REPEAT = 0.1  # seconds before a frame that was not confirmed is sent again
HEARTBEAT = 0.5  # seconds before one that was is sent again, so that each end knows the other lives
SILENCE = 2.0


class HostLink:
    def __init__(self, session: int, now: float, on_key: Callable[[int], None]) -> None:
        self.board_id: str | None = None
        self.version: int | None = None
        self.held = 0
        self._session, self._on_key = session, on_key
        self._decoder = codec.Decoder()
        self._heard_at, self._sent_at = now, -inf
        self._pixels: bytes | None = None
        self._frame_number = self._shown_number = self._press_number = 0

    @property
    def ready(self) -> bool:
        return self.version == codec.VERSION

    def lost(self, now: float) -> bool:
        return now - self._heard_at > SILENCE

    def shows(self, pixels: bytes) -> bool:
        return pixels == self._pixels and self._shown_number == self._frame_number

    def receive(self, data: bytes, now: float) -> bytes:
        """Take what has arrived, and give the acknowledgements."""
        out = b""
        for kind, session, number, body in self._decoder.feed(data):
            if session != self._session:
                continue
            self._heard_at = now
            if kind == codec.GREETING:
                self.version, self.board_id = number, body.hex()
            elif kind == codec.SHOWN and number == self._frame_number:
                self._shown_number, self.held = number, int.from_bytes(body)
            elif kind == codec.PRESS and self.ready and body:
                if codec.is_later(number, self._press_number):
                    self._press_number = number
                    self._on_key(body[0])
                out += codec.encode(codec.TAKEN, session, number)
        return out

    def due(self, pixels: bytes, now: float) -> bytes:
        """What to send now. One frame is under way at a time, and it is always the latest."""
        settled = self.ready and self._shown_number == self._frame_number
        news = pixels != self._pixels
        if now - self._sent_at < (REPEAT if not settled else 0 if news else HEARTBEAT):
            return b""
        self._sent_at = now
        if not self.ready:
            return codec.encode(codec.HELLO, self._session, codec.VERSION)
        if news:
            self._pixels, self._frame_number = pixels, (self._frame_number + 1) % codec.NUMBERS
        return codec.encode(codec.SHOW, self._session, self._frame_number, pixels)
