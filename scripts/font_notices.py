"""Finds fonts, even those compiled into a library, and reads their terms."""

import re
import struct
from collections.abc import Iterator

# A font's first bytes: its kind, how many tables it has, search hints, and the first table's tag.
FONT_START = re.compile(rb"(?:OTTO|\x00\x01\x00\x00)\x00([\x04-\x3f]).{6}[A-Za-z][ -~]{3}", re.S)
COPYRIGHT, FULL_NAME, LICENCE = 0, 4, 13  # entries of the `name` table
WINDOWS = 3  # the platform whose entries are in UTF-16


def fonts_in(data: bytes) -> Iterator[tuple[str, str]]:
    """The name of each font in `data`, with the copyright and licence notice that it carries."""
    if data.startswith(b"STARTFONT"):  # a bitmap font, as BDF text
        said = dict(re.findall(r'^(\w+) "(.*)"', data.decode(), re.M))
        yield said["FAMILY_NAME"], "\n".join(said.get(key, "") for key in ("COPYRIGHT", "NOTICE"))
    for found in FONT_START.finditer(data):
        start = found.start()
        directory = data[start + 12 : start + 12 + 16 * found[1][0]]
        entries = (directory[at : at + 16] for at in range(0, len(directory), 16))
        offsets = {entry[:4]: int.from_bytes(entry[8:12]) for entry in entries}
        if {b"head", b"name"} <= offsets.keys():
            names = _name_table(data, start + offsets[b"name"])
            notice = "\n".join(names[key].strip() for key in (COPYRIGHT, LICENCE) if key in names)
            yield names.get(FULL_NAME, "with no name"), notice


def _name_table(data: bytes, start: int) -> dict[int, str]:
    _, count, strings = struct.unpack_from(">3H", data, start)
    names: dict[int, str] = {}
    for record in struct.iter_unpack(">6H", data[start + 6 : start + 6 + 12 * count]):
        platform, _, _, key, length, offset = record
        if platform == WINDOWS:
            at = start + strings + offset
            names.setdefault(key, data[at : at + length].decode("utf-16-be"))
    return names
