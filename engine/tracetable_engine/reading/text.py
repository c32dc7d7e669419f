"""From the bytes that an editor saved to plain text, and from a typed name to its plain form."""

import codecs
import re
import unicodedata

from tracetable_engine.reading.faults import Refused

MOST_BYTES = 64 * 1024
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"))
DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−﹣－"), "-")

# Longest first: UTF-32's little-endian mark begins with UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_OTHER_FORMATS = {b"{\\rtf": "rich text", b"PK\x03\x04": "a Word or Pages file", b"%PDF": "a PDF"}
# What a Mac's quotes and accents turn into when they are read as a Windows file.
_MAC_READ_AS_WINDOWS = re.compile("[ŽžŠšŸˆ‡‰†‹›ƒ\ufffd]|Ò.*Ó|[a-z]Õ")


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32 if the first bytes show it. Notepad and PowerShell call these Unicode."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def decode_narrow(data: bytes) -> str:
    """UTF-8 if it is that, and otherwise the Western encoding of Windows or of a Mac."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        windows = data.decode("cp1252", "replace")
        surely_windows = re.search("“.*”|[A-Za-z]’[a-z]", windows)
        from_a_mac = not surely_windows and _MAC_READ_AS_WINDOWS.search(windows)
        return data.decode("mac_roman") if from_a_mac else windows


def decode(data: bytes, source: str) -> str:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            mend = "Save it as plain text (in TextEdit: Format, Make Plain Text)."
            raise Refused(source, f"this is {kind}. {mend}")
    if len(data) > MOST_BYTES:
        raise too_long(source)
    encoding = wide_encoding(data)
    try:
        return data.decode(encoding) if encoding else decode_narrow(data)
    except UnicodeDecodeError:
        raise Refused(source, "this is not readable text. Save it again as UTF-8.") from None


def too_long(source: str) -> Refused:
    return Refused(source, "this is longer than the limit of 64 kB. Shorten it, or split it.")


def plain_lines(text: str) -> str:
    """The text with every line ending as a plain newline, and no end-of-file marks."""
    return re.sub("\r*\n|[\r\x85\u2028\u2029]", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def tidy(text: str) -> str:
    """The text without stray spaces of any kind."""
    return " ".join(unicodedata.normalize("NFC", text).translate(INVISIBLE).split())


def unstyled(text: str) -> str:
    """Tidy, and with wide or fancy letters made plain. A raised digit must not pass for a digit."""
    return tidy(unicodedata.normalize("NFKC", re.sub("[²³¹⁰-₉]", "^", text)))


def plain_name(text: str) -> str:
    """One form for `Lap Counter`, `lap_counter` and `lap-counter`, and for `color` and `colour`."""
    name = unstyled(text).translate(DASHES).casefold()
    return re.sub("[ _-]+", "-", name).replace("color", "colour")
