"""What plays once after an answer: its verdict, the car's roll, and the cheer at a finish."""

from dataclasses import replace
from math import dist, inf, pi, sin

from tracetable.device.lights import glyphs, palette
from tracetable.device.lights.board import token_colour
from tracetable.device.lights.palette import AMBER, BLUE, GREEN, PINK, RAINBOW, mix
from tracetable.device.lights.scene import Effect, place
from tracetable.device.lights.signals import filling_the_grid, step_number
from tracetable_engine.activity import LINE
from tracetable_engine.board import ALL_CELLS, CELLS, Cell
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Phase
from tracetable_engine.interlude import Showing
from tracetable_engine.picture import Mood, Picture
from tracetable_hardware.panel import CHOICE_STRIP, GRID, OFF, Colour

SECONDS_A_CELL = 0.18
LONGEST_ROLL = 36  # cells; of a longer roll only the end is shown
LINE_NUMBER = 0.7  # seconds, before the board shows what that line did


def effects_of(events: tuple[Event, ...], game: Game, picture: Picture) -> list[Effect]:
    if events and events[-1].kind is Happening.CHOOSE and events[-1].question == LINE:
        return [filling_the_grid(glyphs.numeral(int(str(game.choice))), 0, LINE_NUMBER, PINK)]
    if not events or not events[-1].is_answer:
        return []
    if events[-1].kind is Happening.MISS:
        return [Effect(_reload, 1.0)]
    effects = [Effect(_right if game.was_right else _taken, 0.4)]
    is_shown_already = game.picking or any(it.showing is Showing.RESULT for it in game.interlude)
    if not is_shown_already:
        effects += roll(picture)
    if game.phase is Phase.REVIEW and game.shown.question:
        return [effects[0], step_number(game.shown.question.number)]
    if game.phase is Phase.DONE and picture.cheer:
        centre = picture.tokens[0].cell if picture.tokens else CELLS["D4"]
        effects.append(_cheer(centre, effects[-1].seconds))
    return effects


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


def roll(picture: Picture, within: float = inf) -> list[Effect]:
    """Return the effect of the move that has just ended, if any, hurried to end `within` time."""
    if (ticks := max((len(token.trail) for token in picture.tokens), default=0) - 1) < 1:
        return []
    first = max(1, ticks - LONGEST_ROLL)
    a_cell = min(SECONDS_A_CELL, within / (ticks - first + 1))

    def under(cell: Cell) -> Colour:
        return palette.MARKS[picture.marks[cell]] if cell in picture.marks else OFF

    def draw(frame: list[Colour], seconds: float) -> None:
        tick, share = divmod(first + seconds / a_cell, 1)
        rolling = [token for token in picture.tokens if tick < len(token.trail)]
        for token in rolling:
            behind = token.trail[int(tick) - 1]
            frame[place(token.cell)] = under(token.cell)
            frame[place(behind)] = mix(token_colour(token), under(behind), 0.5 + share / 2)
        for token in rolling:
            frame[place(token.trail[int(tick)])] = token_colour(replace(token, mood=Mood.ACTIVE))

    return [Effect(draw, (ticks - first + 1) * a_cell)]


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
