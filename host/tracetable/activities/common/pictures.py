"""An activity's roles and its rule as rows of pictures, for pupils who cannot read the words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tracetable.activities.common.part import Part


def sign(name: str, *arguments: object) -> Part:
    return Part("common/signs", name, arguments)


EYE, WRITE, TICK, CROSS = map(sign, ("eye", "write", "tick", "cross"))
YES_OR_NO = sign("say", TICK, CROSS)


@dataclass(frozen=True)
class Comic:
    rows: Sequence[Sequence[Part]]


@dataclass(frozen=True)
class Pictures:
    roles: Mapping[str, Comic] = field(default_factory=dict)
    rule: Callable[[Any], Comic | None] = lambda _: None  # of a setup
