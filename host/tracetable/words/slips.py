"""What to tell a teacher about a wrong rule."""

import tomllib
from pathlib import Path
from typing import NamedTuple


class Slip(NamedTuple):
    activity: str
    rule: str
    ask: str


_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SLIPS = {
    name: Slip(activity, **words)
    for activity, slips in _FILE.items()
    for name, words in slips.items()
}
