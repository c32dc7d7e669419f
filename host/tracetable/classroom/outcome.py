"""How an order went at each table, in words for the console."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tracetable.classroom.orders import Reply


@dataclass
class Outcome:
    done: str  # such as "reset"
    given: str | None = None  # its id in the history. One that has none needs no retry
    changed: list[str] = field(default_factory=list)  # tables' numbers
    unchanged: list[str] = field(default_factory=list)
    moved_on: list[str] = field(default_factory=list)  # to a game that the order was not meant for
    unsaved: list[str] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)  # and so passed over
    cut_short: str = ""  # the order's words, if it was left unfinished by the run before

    def note(self, number: str, meant_for: str | None, reply: Reply | None) -> None:
        if reply is None:
            self.unreached.append(number)
        elif reply.changed:
            self.changed.append(number)
            self.unsaved += [] if reply.saved else [number]
        else:
            (self.unchanged if meant_for in (None, reply.game) else self.moved_on).append(number)

    def in_words(self, name: Callable[[list[str]], str]) -> str:
        """Such as `Window and Door reset; Table 4 not reached`."""
        groups = (
            (self.changed, self.done),
            (self.unchanged, "needed no change"),
            (self.moved_on, "left alone, having begun another game"),
            (self.unfinished, "left to finish"),
            (self.unsaved, "could not save it"),
            (self.unreached, "not reached" if self.given else "will follow once reached"),
        )
        said = [f"{name(numbers)} {how}" for numbers, how in groups if numbers]
        stopped = self.cut_short and f"TraceTable stopped before “{self.cut_short}” was finished. "
        return stopped + ("; ".join(said) or "No table needed a change")


def named(numbers: list[str], name_of: Callable[[str], str], tables: int = 0) -> str:
    """Such as `Tables 2, 3 and 5`, or `Window and Table 3`. `tables` is how many there are."""
    if len(numbers) == tables > 2:
        return f"All {tables} tables"
    in_order = sorted(numbers, key=int)
    names = [name_of(number) for number in in_order]
    if len(names) > 1 and names == [f"Table {number}" for number in in_order]:
        names = [f"Tables {in_order[0]}", *in_order[1:]]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
