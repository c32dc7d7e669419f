"""Pictures simple enough for the caption's dots. They lie within 50 of (0, 0), with south down."""

from math import cos, pi, sin
from typing import NamedTuple

from tracetable.language.messages import Text

Point = tuple[float, float]
Line = tuple[Point, ...]


class Sketch(NamedTuple):
    lines: tuple[Line, ...] = ()
    solids: tuple[Line, ...] = ()
    text: Text = ""  # a letter or two, in the middle

    def on(self, under: "Sketch") -> "Sketch":
        return Sketch(under.lines + self.lines, under.solids + self.solids, self.text or under.text)

    def moved(self, scale: float = 1, down: float = 0, turn: int = 0) -> "Sketch":
        """Shrunk, shifted, and then turned by quarters clockwise."""

        def move(line: Line) -> Line:
            points = (complex(x * scale, y * scale + down) * 1j**turn for x, y in line)
            return tuple((round(point.real), round(point.imag)) for point in points)

        return Sketch(tuple(map(move, self.lines)), tuple(map(move, self.solids)), self.text)


def _round(*reaches: float) -> Line:
    """Corners at equal angles, the first at the top."""
    angle = 2 * pi / len(reaches)
    return tuple((r * sin(n * angle), -r * cos(n * angle)) for n, r in enumerate(reaches))


FRAME = Sketch((((-50, -50), (50, -50), (50, 50), (-50, 50), (-50, -50)),))
RING = Sketch((_round(*[48] * 16) * 2,))  # twice round, which closes it
HEAD = Sketch(solids=(((0, -50), (30, -15), (-30, -15)),))
POINTER = HEAD.on(Sketch((((0, -20), (0, 50)),)))
_LOBE = ((0, -22), (12, -42), (34, -44), (50, -24), (46, 0))
SHAPES = {
    "circle": Sketch(solids=(_round(*[48] * 16),)),
    "square": Sketch(solids=(((-42, -42), (42, -42), (42, 42), (-42, 42)),)),
    "triangle": Sketch(solids=(((0, -46), (50, 42), (-50, 42)),)),
    "star": Sketch(solids=(_round(*[54, 21] * 5),)),
    "heart": Sketch(solids=((*_LOBE, (0, 48), *((-x, y) for x, y in reversed(_LOBE))),)),
}
COMPASS = {way: POINTER.moved(turn=n) for n, way in enumerate(("north", "east", "south", "west"))}
