"""Writes Mosquitto's files afresh from the hub's settings, so that the broker keeps no state."""

import base64
import getpass
import hashlib
import hmac
import os
import signal
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tracetable.classroom.network.messages import HUB, LONGEST, PRESENCE
from tracetable.machine.files import write_privately

ROUNDS = 101  # Mosquitto's own; the passwords are long and random, so more would add nothing

CONFIG = """\
listener {port} {address}
allow_anonymous false
use_username_as_clientid true
password_file {folder}/passwords
acl_file {folder}/rules
pid_file {folder}/pid
user {user}
persistence false
max_packet_size {longest}
set_tcp_nodelay true
"""
RULES = f"""\
pattern write tracetable/%u/up/+
pattern read tracetable/%u/down/+
pattern read {PRESENCE}

user {HUB}
topic readwrite tracetable/#
"""


def config_file(data: Path) -> Path:
    return data / "broker" / "mosquitto.conf"


def configure(data: Path, port: int, passwords: Mapping[str, str], *, shared: bool) -> bool:
    """Write the broker's files.

    Return whether a running broker was told to reread its passwords.
    """
    folder = config_file(data).parent.absolute()
    lines = [f"{user}:{_hashed(password)}\n" for user, password in passwords.items()]
    write_privately(folder / "passwords", "".join(lines))
    write_privately(folder / "rules", RULES)
    address = "0.0.0.0" if shared else "127.0.0.1"
    values = {"folder": folder, "user": getpass.getuser(), "longest": 2 * LONGEST}
    write_privately(config_file(data), CONFIG.format(port=port, address=address, **values))
    with suppress(OSError, ValueError):  # it is not running, or this is not Linux
        pid = int((folder / "pid").read_text())
        if bytes(folder) in Path(f"/proc/{pid}/cmdline").read_bytes():
            os.kill(pid, signal.SIGHUP)
            return True
    return False


def password_for(user: str, key: str) -> str:
    """Derive a user's password.

    It is the same at every start, so the broker can have it in advance.
    """
    return hmac.new(key.encode(), user.encode(), "sha256").hexdigest()


def _hashed(password: str) -> str:
    salt = os.urandom(12)
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, ROUNDS)
    return f"$7${ROUNDS}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}"
