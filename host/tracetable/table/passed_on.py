"""The name of a lesson that a trio made: that of its Make lesson, and its table's number."""

import re
from typing import NamedTuple


class Origin(NamedTuple):
    lesson: str
    table: str

    @property
    def name(self) -> str:
        return f"{self.lesson}@{self.table}"


def origin_of(name: str) -> Origin | None:
    found = re.fullmatch(r"(.+)@([0-9]+)", name)
    return Origin(found[1], found[2]) if found else None
