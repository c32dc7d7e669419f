"""How the lights answer a press that got nowhere: all dips, but for what the trio needs to see."""

from collections.abc import Collection
from math import pi, sin

from tracetable.device.lights.changing import all_on_the_grid
from tracetable.device.lights.palette import mix
from tracetable.device.lights.scene import Effect
from tracetable.device.lights.signals import pixels_of
from tracetable.table.ignored import Ignored, choices_of
from tracetable_engine.game import Game
from tracetable_engine.picture import Picture
from tracetable_hardware.panel import OFF, SEAT_LAMPS, Colour

SECONDS = 1.0


def reply(why: Ignored, game: Game, picture: Picture, *, lamps: bool) -> Effect:
    picture = picture if lamps else all_on_the_grid(game, picture)
    if why is Ignored.OUT_OF_TURN and game.seat:
        return spotlight([SEAT_LAMPS[game.seat - 1]])
    choices = choices_of(game) if why is Ignored.NOTHING_CHOSEN else ()
    return spotlight([pixel for choice in choices for pixel in pixels_of(choice, picture)])


def spotlight(kept: Collection[int] = ()) -> Effect:
    """Return an effect in which every pixel but these dips once."""

    def draw(frame: list[Colour], seconds: float) -> None:
        share = 0.4 + 0.55 * sin(pi * seconds / SECONDS)
        frame[:] = [it if n in kept else mix(it, OFF, share) for n, it in enumerate(frame)]

    return Effect(draw, SECONDS)
