"""`scripts/platforms pythons`: every check, in a fresh clone, on the newest Pythons."""

import os
import subprocess

import pytest

from tests.rigs.trio import ROOT


@pytest.mark.parametrize("version", ["3.14", "3.15"])
def test_the_readmes_test_command_passes(version, tmp_path):
    python, clone = tmp_path / "python", tmp_path / "clone"
    create = ["create", "--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
    subprocess.run(["micromamba", *create, f"--prefix={python}", f"python={version}"], check=True)
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    afresh = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST")}
    assert subprocess.call([python / "bin/python", clone / "scripts/test"], env=afresh) == 0
