"""What the teacher has set, and the secrets that guard the pages. Kept beside the journal."""

import json
import os
import secrets
import threading
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from tracetable.machine.files import set_aside, write_privately

_SAVING = threading.Lock()
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be mistaken for another


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def new_pin() -> str:
    return f"{secrets.randbelow(10**6):06}"


@dataclass
class Settings:
    path: Path
    pin: str = field(default_factory=new_pin)
    shared: bool = False
    network: str = ""  # the one that the teacher picked for tablets, if she did
    class_number: int = 1
    codes: dict[str, str] = field(default_factory=dict)  # by table number, as are the names
    names: dict[str, str] = field(default_factory=dict)
    picos: dict[str, str] = field(default_factory=dict)  # each board's id, and its table
    members: dict[str, str] = field(default_factory=dict)  # other Pis' passwords; "" if removed
    unknown: dict[str, Any] = field(default_factory=dict)  # a later release's, kept as they are

    def save(self) -> bool:
        """Whether it could be written. If not, the settings last until the program ends."""
        try:
            with _SAVING:  # saves are made on other threads, so that no press waits for one
                values = {name: copy(getattr(self, name)) for name in STORED}
                write_privately(self.path, json.dumps(self.unknown | values, indent=1))
        except OSError:
            return False
        return True

    def code_for(self, number: str) -> str:
        return self.codes.setdefault(number, new_code())

    def name_of(self, number: str) -> str:
        return self.names.get(number, f"Table {number}")


STORED = [f.name for f in fields(Settings) if f.name not in ("path", "unknown")]


def load_settings(folder: Path) -> Settings:
    settings = Settings(folder / "settings.json")
    if not os.access(settings.path, os.F_OK):
        return settings
    try:
        values = dict(json.loads(settings.path.read_bytes()))
    except (ValueError, TypeError):
        with suppress(OSError):
            set_aside(settings.path)
        return settings
    for name, value in values.items():
        if name not in STORED:
            settings.unknown[name] = value
        elif type(value) is type(getattr(settings, name)):
            setattr(settings, name, value)
    return settings
