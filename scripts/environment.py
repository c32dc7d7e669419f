"""Makes the project's own `.venv` from a lock file, with nothing but Python to start from."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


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
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting TraceTable up. This happens once and takes a minute or two.", file=sys.stderr)
    try:
        if not (PYTHON.exists() and any(BIN.glob("pip*"))):
            make_the_environment()
        pip("--no-deps", "--requirement", str(lock))  # the lock names all that is needed
        pip("--no-deps", "--editable", str(ROOT))
    except subprocess.CalledProcessError:
        sys.exit("A library could not be installed, as shown above. This once needs the internet.")
    except KeyboardInterrupt:
        sys.exit("Setting up was stopped. The same command will go on with it.")
    stamp.write_text(digest)


def make_the_environment() -> None:
    """As `python -m venv`, which links to the interpreter. Many on macOS cannot run as a copy."""
    for left in [*BIN.glob("python*"), *VENV.glob("*.installed")]:
        left.unlink()  # by a try that failed, or for a Python that has since been removed
    from_apt = ["--system-site-packages"] if on_a_pi() else []  # for lgpio
    if subprocess.call([sys.executable, "-m", "venv", *from_apt, str(VENV)], stdout=sys.stderr):
        sys.exit(
            f"{sys.executable} cannot make a virtual environment in {VENV}, as shown above. "
            "Check that you may write there, or use a Python from python.org."
        )


def pip(*arguments: str) -> None:
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", *arguments]
    # Where lgpio has no wheel, PYPI=1 has it compile the C library that comes with its source.
    subprocess.run(command, check=True, stdout=sys.stderr, env=os.environ | {"PYPI": "1"})


def become(program: str, *arguments: str) -> None:
    """Run one of the environment's programs in place of this script, so that signals reach it."""
    command = [str(BIN / program), *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # the program hears Ctrl-C too, and ends
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
