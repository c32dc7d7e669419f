"""Joining a hub, and remembering the login that it gave."""

import json
import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracetable.machine.addresses import USUAL_PORT
from tracetable.machine.files import write_privately
from tracetable.machine.identity import machine_id
from tracetable.store.journal import database
from tracetable.store.journal.register import read_register
from tracetable_engine.reading.faults import Refused

NAME = "hub.json"


class Membership(NamedTuple):
    host: str
    port: int
    number: str
    password: str
    machine: str  # the login is for this machine alone, so that a cloned card cannot use it


def load_membership(data: Path) -> Membership | None:
    with suppress(OSError, ValueError, TypeError):
        return Membership(**json.loads((data / NAME).read_bytes()))
    return None


def join(data: Path, address: str, code: str) -> Membership:
    from urllib.error import HTTPError
    from urllib.parse import urlsplit
    from urllib.request import ProxyHandler, Request, build_opener

    old = load_membership(data)
    asking = {"code": code}
    if old and old.machine == machine_id():
        asking["was"] = old.password
        with suppress(sqlite3.Error), database.reading(data / database.NAME) as db:
            asking["folder"] = read_register(db).folder  # for a hub that has lost its settings
    try:
        hub = urlsplit(address if "//" in address else f"//{address}")
        origin = f"http://{hub.hostname}:{hub.port or USUAL_PORT}"
        request = Request(f"{origin}/join", json.dumps(asking).encode(), {"Origin": origin})
        # The hub is in the same room, so a school's web proxy must not be asked for it.
        with build_opener(ProxyHandler({})).open(request, timeout=15) as reply:
            membership = Membership(str(hub.hostname), machine=machine_id(), **json.load(reply))
    except HTTPError as error:
        raise Refused(address, error.read(300).decode(errors="replace")) from None
    except (ValueError, TypeError):
        raise Refused(address, "this is not a hub. Copy the command from its console.") from None
    except OSError as error:
        mend = "Check that it is on, and that both Pis are on the same network."
        raise OSError(f"The hub at {address} cannot be reached ({error}). {mend}") from None
    write_privately(data / NAME, json.dumps(membership._asdict()))
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # under sudo, it is still the service's file
        os.chown(data / NAME, data.stat().st_uid, data.stat().st_gid)
    return membership
