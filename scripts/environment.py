"""Makes the project's own `.venv` from a lock file, with nothing but Python to start from."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def on_a_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


def prepare(name: str) -> None:
    """Install `requirements/NAME.lock` and the project, unless that is already done."""
    if not (3, 11) <= sys.version_info[:2]:  # noqa: SIM300
        sys.exit("TraceTable needs Python 3.11 or newer. Install it from python.org and try again.")
    lock = ROOT / "requirements" / f"{name}.lock"
    recipe = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / f"{name}.installed"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting TraceTable up. This happens once and takes a minute or two.", file=sys.stderr)
    try:
        if not any(BIN.glob("pip*")):
            # On a Pi, lgpio comes from the system's packages.
            venv.create(VENV, with_pip=True, system_site_packages=on_a_pi())
        pip("--requirement", str(lock))
        pip("--no-deps", "--editable", str(ROOT))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed, as shown above. It needs the internet this once.")
    stamp.write_text(digest)


def pip(*arguments: str) -> None:
    command = [str(BIN / "python"), "-m", "pip", "install", "--quiet", *arguments]
    # Where lgpio has no wheel, PYPI=1 has it compile the C library that comes with its source.
    subprocess.run(command, check=True, stdout=sys.stderr, env=os.environ | {"PYPI": "1"})


def become(program: str, *arguments: str) -> None:
    """Run one of the environment's programs in place of this script, so that signals reach it."""
    command = [str(BIN / program), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
