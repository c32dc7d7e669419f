"""What plays once after an answer: its verdict, the car's roll, and the cheer at a finish."""

from dataclasses import replace
from math import dist, pi, sin

from tracetable.device.lights import palette
from tracetable.device.lights.board import token_colour
from tracetable.device.lights.palette import AMBER, BLUE, GREEN, RAINBOW, mix
from tracetable.device.lights.scene import Effect, Scene, place
from tracetable.device.lights.signals import step_number
from tracetable.table import interlude
from tracetable_engine.board import ALL_CELLS, CELLS, Cell
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Phase
from tracetable_engine.picture import Mood, Picture
from tracetable_hardware.panel import CHOICE_STRIP, GRID, OFF, Colour

SECONDS_A_CELL = 0.18
LONGEST_ROLL = 36  # cells; of a longer roll only the end is shown


def effects_of(events: tuple[Event, ...], game: Game, picture: Picture) -> list[Effect]:
    if not events or not events[-1].is_answer:
        return []
    if events[-1].kind is Happening.MISS:
        return [Effect(_reload, 1.0)]
    effects = [Effect(_right if game.was_right else _taken, 0.4)]
    ticks = max((len(token.trail) for token in picture.tokens), default=0) - 1
    if ticks > 0:
        effects.append(_roll(picture, ticks))
    if game.phase is Phase.REVIEW and game.shown.question:
        return [effects[0], step_number(game.shown.question.number)]
    if game.phase is Phase.DONE and picture.cheer:
        centre = picture.tokens[0].cell if picture.tokens else CELLS["D4"]
        effects.append(_cheer(centre, effects[-1].seconds))
    return effects


def linger_on(scene: Scene, effects: list[Effect]) -> list[Effect]:
    """Return effects that hold this scene for a moment under the verdict, then play the rest."""

    def draw(frame: list[Colour], seconds: float) -> None:
        frame[:] = scene.at(seconds)

    verdict, *others = effects
    later = (effect._replace(delay=effect.delay + interlude.SECONDS) for effect in others)
    return [Effect(draw, interlude.SECONDS), verdict, *later]


def _taken(frame: list[Colour], seconds: float) -> None:
    """Draw a blue light running along the strip: the answer was taken, right or wrong."""
    at = min(int(seconds / 0.4 * len(CHOICE_STRIP)), len(CHOICE_STRIP) - 1)
    frame[CHOICE_STRIP[at]] = BLUE


def _right(frame: list[Colour], seconds: float) -> None:
    glow = mix(GREEN, OFF, 0.3 + seconds)
    frame[CHOICE_STRIP.start : CHOICE_STRIP.stop] = [glow] * len(CHOICE_STRIP)


def _reload(frame: list[Colour], seconds: float) -> None:
    """Draw one soft swell of every other lamp, which differs from `_right` in pattern too."""
    glow = mix(OFF, AMBER, 0.35 + 0.5 * sin(pi * seconds))
    for n, pixel in enumerate(CHOICE_STRIP):
        frame[pixel] = OFF if n % 2 else glow


def _roll(picture: Picture, ticks: int) -> Effect:
    first = max(1, ticks - LONGEST_ROLL)

    def under(cell: Cell) -> Colour:
        return palette.MARKS[picture.marks[cell]] if cell in picture.marks else OFF

    def draw(frame: list[Colour], seconds: float) -> None:
        tick, share = divmod(first + seconds / SECONDS_A_CELL, 1)
        rolling = [token for token in picture.tokens if tick < len(token.trail)]
        for token in rolling:
            behind = token.trail[int(tick) - 1]
            frame[place(token.cell)] = under(token.cell)
            frame[place(behind)] = mix(token_colour(token), under(behind), 0.5 + share / 2)
        for token in rolling:
            frame[place(token.trail[int(tick)])] = token_colour(replace(token, mood=Mood.ACTIVE))

    return Effect(draw, (ticks - first + 1) * SECONDS_A_CELL)


def _cheer(centre: Cell, delay: float) -> Effect:
    """Return a rainbow ring that spreads from the finish and leaves the board as it was."""

    def draw(frame: list[Colour], seconds: float) -> None:
        for pixel in GRID:
            behind = seconds * 4.5 - dist(centre, ALL_CELLS[pixel])
            if 0 < behind < len(RAINBOW) - 1:
                band, share = divmod(behind, 1)
                colour = mix(RAINBOW[int(band)], RAINBOW[int(band) + 1], share)
                frame[pixel] = mix(frame[pixel], colour, sin(pi * behind / (len(RAINBOW) - 1)))

    return Effect(draw, 3.0, delay)
