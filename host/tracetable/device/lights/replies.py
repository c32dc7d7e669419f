"""How the lights answer a press that changed nothing: they point to the seat, or to the choices."""

from collections.abc import Iterable
from math import pi, sin

from tracetable.device.lights.changing import all_on_the_grid
from tracetable.device.lights.palette import AMBER, WHITE, mix
from tracetable.device.lights.scene import Effect
from tracetable.device.lights.signals import SEAT_COLUMNS, pixels_of
from tracetable.table.ignored import Ignored, choices_of
from tracetable_engine.board import SIDE
from tracetable_engine.game import Game
from tracetable_engine.picture import Picture
from tracetable_hardware.panel import CHOICE_STRIP, DARK, OFF, Colour

SECONDS = 1.0


def reply(why: Ignored, game: Game, picture: Picture, *, lamps: bool) -> Effect:
    if why is Ignored.OUT_OF_TURN and game.seat:
        rows = (CHOICE_STRIP.start,) if lamps else (0, SIDE, 2 * SIDE)
        beam = [row + column for row in rows for column in SEAT_COLUMNS[game.seat]]
        return _swell(beam, WHITE if lamps else AMBER)
    if why is Ignored.NOTHING_CHOSEN:
        picture = picture if lamps else all_on_the_grid(game, picture)
        if pixels := [pixel for choice in choices_of(game) for pixel in pixels_of(choice, picture)]:
            return _swell(pixels, WHITE)
    return nod()


def nod() -> Effect:
    """Return an effect that shows on any board: all that is lit dips once, and the corners glow."""
    dip, corners = _swell(range(len(DARK)), OFF, 0.75), _swell((0, 6, 42, 48), WHITE, 0.6)

    def draw(frame: list[Colour], seconds: float) -> None:
        dip.draw(frame, seconds)
        corners.draw(frame, seconds)

    return Effect(draw, SECONDS)


def _swell(pixels: Iterable[int], colour: Colour, most: float = 1) -> Effect:
    def draw(frame: list[Colour], seconds: float) -> None:
        share = most * (0.4 + 0.6 * sin(pi * seconds / SECONDS))
        for pixel in pixels:
            frame[pixel] = mix(frame[pixel], colour, share)

    return Effect(draw, SECONDS)
