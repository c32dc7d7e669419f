"""Reads the Pi's config.txt, and keeps our lines in one marked block at its end."""

import re
from collections.abc import Iterator
from pathlib import Path

from tracetable.setup.install.boards import CLOCKS, Board
from tracetable.setup.install.places import text_at, under

BEGIN = "# TraceTable begins: the installer rewrites these lines"
END = "# TraceTable ends"
# It never spans a second BEGIN, or a block that had lost its END would take other lines with it.
_BLOCK = re.compile(rf"^{BEGIN}(?:(?!{BEGIN}).)*?^{END}\r?\n?", re.DOTALL | re.MULTILINE)
_PLACES = (Path("/boot/firmware/config.txt"), Path("/boot/config.txt"))

I2C_HZ = 400_000
_I2C = ("dtparam=i2c_arm=on", f"dtparam=i2c_arm_baudrate={I2C_HZ}")

Setting = tuple[str, str]


def find_config(root: Path) -> Path | None:
    return next((place for place in _PLACES if under(root, place).is_file()), None)


def with_block(text: str, *, i2c: bool = False) -> str:
    """The same for every model, since a card may be cloned or moved to another."""
    rest = without_block(text)
    gap = "\n" if rest and not rest.endswith("\n") else ""
    lines = [BEGIN, "[all]", "dtparam=spi=on", *(_I2C if i2c else ())]
    for section, clock in CLOCKS.items():
        lines += [f"[{section}]", *map("=".join, clock.items())]
    return rest + gap + "\n".join([*lines, "[all]", END, ""])


def without_block(text: str) -> str:
    # Lines added below the block rely on its [all].
    return _BLOCK.sub(lambda block: "[all]\n" if text[block.end() :].strip() else "", text)


def settings(root: Path, config: Path, board: Board) -> list[Setting]:
    """The lines that this model obeys, in order. Of two with one key, the later wins."""
    found, obeyed = [], True
    for line in _lines(root, config):
        if line.startswith("["):
            section = line.strip("[]").lower()
            # Other filters, such as a monitor's name, cannot be judged from here.
            if section in ("all", "none") or section.startswith(("pi", "cm")):
                obeyed = section in ("all", *board.sections)
        elif obeyed and "=" in line:
            key, _, value = line.partition("=")
            found.append((key.strip(), value.strip()))
    return found


def _lines(root: Path, file: Path, depth: int = 3) -> Iterator[str]:
    for written in text_at(root, file).splitlines():
        line = written.partition("#")[0].strip()
        if line.startswith("include ") and depth:
            yield from _lines(root, file.parent / line.split()[1], depth - 1)
        else:
            yield line


def parameters(lines: list[Setting]) -> dict[str, str]:
    """What the dtparam lines come to."""
    return named(",".join(value for key, value in lines if key == "dtparam"))


def named(text: str) -> dict[str, str]:
    """Such as `spi=on,i2s`, where a bare name means on."""
    parts = (part.strip().partition("=") for part in text.split(","))
    return {name: value or "on" for name, _, value in parts if name}


def is_on(value: str | None) -> bool:
    return value in ("on", "yes", "true", "1")
