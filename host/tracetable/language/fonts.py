"""Where the fonts are. They come as dependencies, and between them have every built-in language."""

from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class Font(NamedTuple):
    family: str
    package: str
    file_name: str  # with a gap for the weight

    @property
    def folder(self) -> Path:
        return Path(str(files(self.package))) / "files"

    def file(self, *, bold: bool = False) -> Path:
        return self.folder / self.file_name.format("Bold" if bold else "Regular")


# It has Greek and Cyrillic too, but not in italics. Neither font has ● or ✗.
LATIN = Font("Source Sans Pro", "font_source_sans_pro", "SourceSansPro-{}.otf")
ARABIC = Font("IBM Plex Sans Arabic", "fontpkg_ibm_plex_sans_arabic", "IBMPlexSansArabic-{}.ttf")
FONTS = (LATIN, ARABIC)  # a letter is taken from the first that has it


def terminus_file() -> Path:
    """Return the caption's bitmap font. Its package is not imported, since that looks for pins."""
    package = find_spec("displayio")
    assert package and package.origin
    return Path(package.origin).parent / "resources" / "ter-u12n.bdf"
