"""The encoding of a script, which must be told from its first bytes and then a line at a time.

That is too little for charset-normalizer, which misreads the quotes in `1 say “n + 2”`. Every
line of a script keeps its result from release to release, so these rules never change.
"""

import codecs
import re

# Longest first: UTF-32's little-endian mark begins with UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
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
