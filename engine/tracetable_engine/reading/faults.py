"""How input is refused: every fault at once, each with its line, its cause and its mend."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

MOST_SHOWN = 30


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong. Its message is for someone who is looking at the file.

    An editor that hides the file words the fault for itself, from its kind, key and values.
    """

    line: int | None
    message: str
    kind: str = field(default="", compare=False)  # such as "missing" or "bad-number"
    key: tuple[str | int, ...] = field(default=(), compare=False)  # such as ("cars", 0, "start")
    values: Mapping[str, object] = field(default_factory=dict, compare=False)


class Refused(Exception):
    """Input that cannot be used. Its text is the whole message for the person who gave it."""

    def __init__(self, source: str, faults: Iterable[Fault] | str) -> None:
        found = [Fault(None, faults)] if isinstance(faults, str) else dict.fromkeys(faults)
        self.faults = sorted(found, key=lambda fault: fault.line or 0)
        lines = [
            f"{source}, line {fault.line}: {fault.message}"
            if fault.line
            else f"{source}: {fault.message}"
            for fault in self.faults[:MOST_SHOWN]
        ]
        if len(self.faults) > MOST_SHOWN:
            lines.append(f"{source}: and {len(self.faults) - MOST_SHOWN} more. Mend these first.")
        super().__init__("\n".join(lines))
        self.source = source

    def __reduce__(self) -> tuple[object, ...]:
        """Support pickling, so the error can be raised in one process and caught in another."""
        return type(self), (self.source, self.faults)


def quoted(value: object) -> str:
    """Return a value for use in a message: short, and with nothing that upsets a terminal."""
    match value:
        case bool():
            return str(value).lower()
        case int() if abs(value) > 10**12:
            return "a huge number"
        case list():
            return "a list"
        case dict():
            return "a { … } group"
        case str():
            text = "".join(c if c.isprintable() else " " for c in value[:41])
            return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'
    return str(value)


def either(words: Iterable[object]) -> str:
    *others, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(others)} or {last}" if others else last


def suggest(word: str, known: Iterable[str]) -> str:
    """Return advice for an unknown word: the nearest known one, or else all of them."""
    from difflib import get_close_matches

    known = list(known)
    nearest = get_close_matches(word[:40], known, n=1)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Use {either(known)}."
