"""A release's own code, run beside today's."""

import atexit
import shutil
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

RELEASES = sorted(p.parent for p in (Path(__file__).parents[1] / "released").glob("*/source.*"))
FIRST = next(release for release in RELEASES if release.name == "7a25d81")
START = """
import sys
sys.path[:0] = {folders!r}
import tracetable.cli
assert tracetable.cli.__file__.startswith(sys.path[0]), "this is not the release"
tracetable.cli.main(sys.argv[1:])
"""


@cache
def source_of(release):
    folder = Path(tempfile.mkdtemp(prefix="tracetable-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with tarfile.open(release / "source.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def command_of(release):
    """Stands in for `tracetable`."""
    folders = [str(source_of(release) / top) for top in ("host", "engine", "hardware", "firmware")]
    return [sys.executable, "-c", START.format(folders=folders)]
