"""Which machine this is."""

import socket
from contextlib import suppress
from pathlib import Path


def pi_model(root: Path = Path("/")) -> str | None:
    """Return the model, such as `Raspberry Pi 4 Model B Rev 1.4`, or None if this is not a Pi."""
    model = _fact(root / "proc/device-tree/model")
    return model if model.startswith("Raspberry Pi") else None


def machine_id() -> str:
    """Return this machine's id: a Pi's serial number first, as a cloned card copies the rest."""
    serial = _fact(Path("/proc/device-tree/serial-number"))
    return serial or _fact(Path("/etc/machine-id")) or socket.gethostname()


def _fact(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip("\0\n")
    return ""
