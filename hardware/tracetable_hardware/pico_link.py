"""The host's end of the cable, for one session. It does no I/O, and time is passed in."""

from collections.abc import Callable
from math import inf

from tracetable_firmware import codec
from tracetable_firmware.wiring import LIMIT_MA

REPEAT = 0.1  # seconds before a frame that was not confirmed is sent again
HEARTBEAT = 0.5  # seconds before one that was is sent again, so that each end knows the other lives
SILENCE = 2.0


class HostLink:
    def __init__(
        self, session: int, now: float, on_key: Callable[[int], None], limit_ma: int = LIMIT_MA
    ) -> None:
        self.board_id: str | None = None
        self.version: int | None = None
        self.held = 0
        self.relayed: int | None = None  # how the latest `relay` ended, once it has
        self._session, self._on_key = session, on_key
        self._decoder = codec.Decoder()
        self._heard_at, self._sent_at = now, -inf
        self._pixels: bytes | None = None
        self._frame_number = self._shown_number = self._press_number = 0
        self._limit_to_tell = min(limit_ma, codec.NUMBERS - 1) if limit_ma > LIMIT_MA else None
        self._pieces: list[bytes] = []
        self._piece_number, self._piece_sent_at = 0, -inf

    @property
    def ready(self) -> bool:
        """Whether the Pico has greeted this host in the one version that it speaks."""
        return self.version == codec.VERSION

    def lost(self, now: float) -> bool:
        return now - self._heard_at > SILENCE

    def shows(self, pixels: bytes) -> bool:
        return pixels == self._pixels and self._shown_number == self._frame_number

    def relay(self, writes: list[bytes]) -> None:
        """Start sending these to the caption."""
        self.relayed = None
        self._go_on_with(codec.pieces_of(writes))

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
            elif kind == codec.LIMITED and self._limit_to_tell:
                self._limit_to_tell, self._sent_at = None, -inf
            elif kind == codec.RELAYED and self._pieces and number == self._piece_number and body:
                self._go_on_with(self._pieces[1:] if body[0] == codec.WRITTEN else [])
                self.relayed = None if self._pieces else body[0]
        return out

    def due(self, pixels: bytes, now: float) -> bytes:
        """What to send now, the lights first."""
        return self._lights_due(pixels, now) + self._piece_due(now)

    def _lights_due(self, pixels: bytes, now: float) -> bytes:
        """One frame is under way at a time, and it is always the latest."""
        # Before any frame, or the first would be dimmed and the next would jump.
        limit = self._limit_to_tell
        settled = self.ready and not limit and self._shown_number == self._frame_number
        news = pixels != self._pixels
        if now - self._sent_at < (REPEAT if not settled else 0 if news else HEARTBEAT):
            return b""
        self._sent_at = now
        if not self.ready:
            return codec.encode(codec.HELLO, self._session, codec.VERSION)
        if limit:
            return codec.encode(codec.LIMIT, self._session, limit)
        if news:
            self._pixels, self._frame_number = pixels, (self._frame_number + 1) % codec.NUMBERS
        return codec.encode(codec.SHOW, self._session, self._frame_number, pixels)

    def _piece_due(self, now: float) -> bytes:
        if not (self._pieces and self.ready) or now - self._piece_sent_at < REPEAT:
            return b""
        self._piece_sent_at = now
        return codec.encode(codec.RELAY, self._session, self._piece_number, self._pieces[0])

    def _go_on_with(self, pieces: list[bytes]) -> None:
        self._pieces, self._piece_sent_at = pieces, -inf
        self._piece_number = (self._piece_number + 1) % codec.NUMBERS
