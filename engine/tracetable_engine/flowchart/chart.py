"""A flowchart's boxes and arrows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from tracetable_engine.board import CELLS, Cell
from tracetable_engine.flowchart.expression import Expression

START, STOP = "start", "stop"
SHORT_LINE, LONG_LINE = range(1, 8), range(21)
BOX_PLACES = tuple(CELLS[cell] for cell in ("C5", "E5", "A7", "C7", "E7", "G7"))
FAR = 2000  # beyond any number that a box can name, so no test tells larger ones apart


@dataclass(frozen=True)
class Box:
    says: Expression
    next: str  # at a test, where "no" leads
    yes: str | None = None
    at: Cell | None = None  # counts only if every box has one

    @property
    def is_test(self) -> bool:
        return self.yes is not None

    def run(self, n: int) -> tuple[str, int]:
        """The box that follows, and n by then."""
        if self.yes is None:
            return self.next, self.says.of(n)
        return self.yes if self.says.of(n) else self.next, n


@dataclass(frozen=True)
class Chart:
    starts: tuple[int, ...]
    first: str
    boxes: Mapping[str, Box]
    line: range | None = None  # the number line, if it is not left to the runs
    goal: tuple[int, ...] = ()  # each start's result, in a chart that is mended or made

    def route(self, n: int) -> Iterator[tuple[str, int]]:
        """Each box that is reached, `stop` too, with n on arrival. It need not end."""
        name = self.first
        while name != STOP:
            yield name, n
            name, n = self.boxes[name].run(n)
        yield STOP, n

    def endless_loop(self, n: int) -> list[str]:
        """The boxes that this start goes round for ever, on the number line or off it, if any."""
        name, seen = self.first, dict[tuple[str, int], int]()
        while name != STOP:
            if (name, n) in seen:
                looping = {box for box, _ in list(seen)[seen[name, n] :]}
                return [box for box in self.boxes if box in looping]
            seen[name, n] = len(seen)
            name, n = self.boxes[name].run(n)
            n = max(-FAR, min(n, FAR))
        return []

    @cached_property
    def number_line(self) -> range:
        if self.line:
            return self.line
        values = {n for start in self.starts for _, n in self.route(start)}
        return SHORT_LINE if values <= set(SHORT_LINE) else LONG_LINE

    @cached_property
    def places(self) -> dict[str, Cell]:
        """Each box's cell. The way to `stop` runs along row 5, and side trips go on row 7."""
        places = {START: CELLS["A5"], STOP: CELLS["G5"]}
        fixed = {name: box.at for name, box in self.boxes.items() if box.at}
        if len(fixed) == len(self.boxes):
            return places | fixed
        name = self.first
        for cell in ("C5", "E5"):
            if name not in places:
                places[name] = CELLS[cell]
                name = self.boxes[name].next
        free = [CELLS[cell] for cell in ("C7", "E7", "G7", "A7", "E5")]
        for name, box in self.boxes.items():
            if name not in places:
                linked = [
                    places[other].column
                    for other, its in self.boxes.items()
                    if other in places and (name in (its.yes, its.next) or box.next == other)
                ]
                near = linked[0] if linked else 0
                open_cells = [cell for cell in free if cell not in places.values()]
                places[name] = min(open_cells, key=lambda c: (-c.row, abs(c.column - near)))
        return places
