"""What hub and tables say to each other: JSON with a version, and a fixed shape for each kind.

A table writes only under `tracetable/table-N/up/`, and reads only `…/down/` and the hub's presence.
"""

import json
from dataclasses import fields
from types import NoneType
from typing import Any

from tracetable.store.journal.records import CURRENT, OPEN, Record
from tracetable_engine.activity import Json
from tracetable_engine.events import Event, Happening

VERSION = 1
LONGEST = 1_000_000  # bytes: room for the longest lesson, however it is escaped
HUB = "hub"
PRESENCE = "tracetable/all/hub"

_TEXT, _NUMBER = (str, NoneType), (int, NoneType)
SHAPES: dict[str, dict[str, type | tuple[type, ...]]] = {
    "hub": {"online": bool},
    "status": {
        "online": bool,
        "journal": str,
        "game": str,
        "clock": float,
        "flags": list,
        "held": bool,
    },
    "records": {"journal": str, "after": int, "upto": int, "records": list},
    "reply": {"id": str, "game": str, "changed": bool},
    "want": {"journal": str, "after": int, "name": str},
    "lesson": {"name": str, "text": str},
    "order": {
        **{"id": str, "game": str, "by": float, "verb": str, "lesson": _TEXT, "text": _TEXT},
        **{"mode": _TEXT, "seats": (list, NoneType), "class_number": _NUMBER},
    },
}
_OPENING = {"lesson": str, "title": str, "text": str, "mode": str, "seats": list, "rotation": int}
_EVENT = {f.name: _NUMBER if f.name in ("step", "seat") else _TEXT for f in fields(Event)[1:]}
_BODIES: Json = {
    OPEN: _OPENING,
    CURRENT: {"previous": _TEXT, "key": str},
} | dict.fromkeys(Happening, _EVENT)


def user_of(number: str) -> str:
    return f"table-{number}"


def up(number: str, kind: str) -> str:
    return f"tracetable/{user_of(number)}/up/{kind}"


def down(number: str, kind: str) -> str:
    return f"tracetable/{user_of(number)}/down/{kind}"


def pack(**values: Any) -> bytes:
    return json.dumps({"v": VERSION, **values}, separators=(",", ":")).encode()


def unpack(kind: str, payload: bytes) -> Json:
    """Raises ValueError, saying why, for anything but a whole message of this kind."""
    if len(payload) > LONGEST:
        raise ValueError(f"it is {len(payload):,} bytes long")
    message = _parsed(payload)
    if message.get("v") != VERSION:
        raise ValueError(f"its version is not {VERSION}; update hub and tables together")
    if kind not in SHAPES:
        raise ValueError("its kind is not known")
    return _checked(message, SHAPES[kind])


def record_from(row: object, desk: str) -> tuple[int, Record]:
    """One row of a `records` message, and its sequence number."""
    match row:
        case [int(seq), str(game), int(number), str(kind), int(at), str(body)] if kind in _BODIES:
            said = _checked(_parsed(body), _BODIES[kind])
            numbers = [seq, number, at, *(v for v in said.values() if isinstance(v, int))]
            if said.keys() <= _BODIES[kind].keys() and all(0 <= n < 2**36 for n in numbers):
                return seq, Record(desk, game, number, kind, at, body)
    raise ValueError("a record in it is malformed")


def _parsed(text: str | bytes) -> Json:
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False).encode()  # half a character would upset the journal
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    return value


def _checked(values: Json, shape: Any) -> Json:
    for name, kinds in shape.items():
        if not isinstance(values.get(name), kinds):
            raise ValueError(f'its "{name}" is missing or wrong')
    return values
