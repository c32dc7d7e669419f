"""Messages on the USB cable. This same file runs on the Pico and on the host.

A message is `{`, then base64 of kind, session, number, body and CRC-32, then `}`. Neither brace
occurs in base64, so after any noise the reader finds its feet at the next `{`.
"""

import binascii
import struct

VERSION = 2
# HELLO and GREETING never change, so that any two versions can tell each other apart.
HELLO, GREETING, SHOW, SHOWN, PRESS, TAKEN = 1, 2, 3, 4, 5, 6
LIMIT, LIMITED, RELAY, RELAYED = 7, 8, 9, 10
WRITTEN, UNANSWERED, STUCK = 0, 1, 2  # what RELAYED can say

HEADER = ">BIH"
HEADER_BYTES, CRC_BYTES = 7, 4
LONGEST_BODY = 340  # an 8×8 panel and 21 lamps, at 4 bytes a pixel
LONGEST_TEXT = (HEADER_BYTES + LONGEST_BODY + CRC_BYTES + 2) // 3 * 4
NUMBERS = 1 << 16
WRITES_IN_A_PIECE = 5  # of 33 bytes each, so that a RELAY fits the Pico's 256-byte buffer


def encode(kind: int, session: int, number: int, body: bytes = b"") -> bytes:
    if len(body) > LONGEST_BODY:
        raise ValueError("the body is longer than a message can hold")
    data = struct.pack(HEADER, kind, session, number % NUMBERS) + body
    return b"{" + binascii.b2a_base64(data + _crc(data)).strip() + b"}"


def is_later(number: int, than: int) -> bool:
    """Numbers wrap round, so later means less than half way round ahead."""
    return 0 < (number - than) % NUMBERS < NUMBERS // 2


def pieces_of(writes: "list[bytes]") -> "list[bytes]":
    """The bodies of the RELAYs that carry these I²C writes, each write after its length."""
    sized = [bytes([len(write)]) + write for write in writes]
    starts = range(0, len(sized), WRITES_IN_A_PIECE)
    return [b"".join(sized[start : start + WRITES_IN_A_PIECE]) for start in starts]


def writes_in(piece: bytes) -> "list[bytes]":
    writes = []
    while piece:
        end = 1 + piece[0]
        writes.append(piece[1:end])
        piece = piece[end:]
    return writes


def _crc(data: bytes) -> bytes:
    return struct.pack(">I", binascii.crc32(data) & 0xFFFFFFFF)


class Decoder:
    """Takes bytes in any pieces, and never holds more than one message's worth."""

    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, data: bytes) -> "list[tuple[int, int, int, bytes]]":
        """Each whole, unharmed message so far, as kind, session, number and body."""
        pieces = (self.unfinished + data).split(b"}")
        self.unfinished = _from_last_opening(pieces.pop())
        messages = []
        for piece in pieces:
            try:
                data = binascii.a2b_base64(_from_last_opening(piece)[1:])
            except ValueError:
                continue
            if len(data) >= HEADER_BYTES + CRC_BYTES and _crc(data[:-4]) == data[-4:]:
                kind, session, number = struct.unpack(HEADER, data[:HEADER_BYTES])
                messages.append((kind, session, number, data[HEADER_BYTES:-4]))
        return messages


def _from_last_opening(piece: bytes) -> bytes:
    start = piece.rfind(b"{")
    return piece[start:] if start >= 0 and len(piece) - start <= LONGEST_TEXT + 1 else b""
