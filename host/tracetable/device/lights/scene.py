"""A frame at rest, and how it moves over time. Nothing here can change a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tracetable.device.lights.palette import mix
from tracetable_engine.board import SIDE, Cell
from tracetable_hardware.panel import DARK, Colour, Frame

PERIOD = 2.4  # seconds for one slow pulse
ROUND = 3 * PERIOD  # after which all that a table does at rest comes round again


def place(cell: Cell) -> int:
    """Return a cell's index in a frame."""
    return cell.row * SIDE + cell.column


class Effect(NamedTuple):
    """Something that plays once after a press: it draws over the frame for a while."""

    draw: Callable[[list[Colour], float], None]
    seconds: float
    delay: float = 0


def holding(lit: Mapping[int, Colour], seconds: float, delay: float = 0) -> Effect:
    """Return an effect that holds these pixels at these colours."""

    def draw(frame: list[Colour], _: float) -> None:
        for pixel, colour in lit.items():
            frame[pixel] = colour

    return Effect(draw, seconds, delay)


@dataclass
class Scene:
    rest: list[Colour] = field(default_factory=lambda: list(DARK))
    loops: dict[int, tuple[Colour, ...]] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    rounds: list[Effect] = field(default_factory=list)  # these play again in every round

    def light(self, place: int, colour: Colour, *through: Colour) -> None:
        """Set a pixel. With more colours, it drifts through them and back once each period."""
        self.rest[place] = colour
        if through:
            self.loops[place] = (colour, *through)
        else:
            self.loops.pop(place, None)

    def fill(self, places: Iterable[int], colour: Colour) -> None:
        for place in places:
            self.light(place, colour)

    def busy(self, seconds: float) -> bool:
        return any(seconds < effect.delay + effect.seconds for effect in self.effects)

    def at(self, seconds: float) -> Frame:
        frame = self.rest.copy()
        if seconds:
            for place, colours in self.loops.items():
                index, share = divmod(seconds / PERIOD * len(colours), 1)
                start, end = (colours[(int(index) + n) % len(colours)] for n in (0, 1))
                frame[place] = mix(start, end, share * share * (3 - 2 * share))
        for draw, length, delay in () if self.busy(seconds) else self.rounds:
            if delay <= seconds % ROUND < delay + length:
                draw(frame, seconds % ROUND - delay)
        for draw, length, delay in self.effects:
            if delay <= seconds < delay + length:
                draw(frame, seconds - delay)
        return tuple(frame)
