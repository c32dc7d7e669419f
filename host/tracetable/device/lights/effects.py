"""What plays once after an answer: its verdict, the car's roll, and the cheer at a finish."""

from dataclasses import replace
from math import dist, inf, pi, sin

from tracetable.device.lights import palette
from tracetable.device.lights.board import token_colour
from tracetable.device.lights.palette import GREEN, mix
from tracetable.device.lights.replies import spotlight
from tracetable.device.lights.scene import Effect, holding, place
from tracetable.device.lights.signals import pixels_of, question_lamp, step_number
from tracetable_engine.board import ALL_CELLS, CELLS, Cell
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Phase
from tracetable_engine.interlude import Showing
from tracetable_engine.picture import Mood, Picture
from tracetable_hardware.panel import GRID, OFF, Colour

SECONDS_A_CELL = 0.18
LONGEST_ROLL = 36  # cells; of a longer roll only the end is shown
RIGHT_SECONDS = 1.0
RING = 3  # cells wide


def verdict_on(events: tuple[Event, ...], game: Game, picture: Picture) -> list[Effect]:
    """Return what says that an answer was wrong or right. One that is not checked has nothing."""
    if not events or not (answer := events[-1]).is_answer:
        return []
    if answer.kind is Happening.MISS:
        return [spotlight(pixels_of(str(answer.choice), picture))]
    lamp = question_lamp(game, str(answer.question), changing=False) if game.was_right else []
    return [holding(dict.fromkeys(lamp, GREEN), RIGHT_SECONDS)] if lamp else []


def outcome_of(events: tuple[Event, ...], game: Game, picture: Picture) -> list[Effect]:
    """Return what an answer leads to: a review's number, a car's roll, or the cheer."""
    if not events or events[-1].kind is not Happening.ANSWER:
        return []
    if game.phase is Phase.REVIEW and game.shown.question:
        return [step_number(game.shown.question.number)]
    is_shown_already = game.picking or any(it.showing is Showing.RESULT for it in game.interlude)
    effects = [] if is_shown_already else roll(picture)
    if game.phase is Phase.DONE and picture.cheer:
        centre = picture.tokens[0].cell if picture.tokens else CELLS["D4"]
        effects.append(_cheer(centre, sum(effect.seconds for effect in effects)))
    return effects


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
    """Return a green ring that spreads from the finish and leaves the board as it was."""

    def draw(frame: list[Colour], seconds: float) -> None:
        for pixel in GRID:
            if 0 < (behind := seconds * 4 - dist(centre, ALL_CELLS[pixel])) < RING:
                frame[pixel] = mix(frame[pixel], GREEN, sin(pi * behind / RING))

    return Effect(draw, 3.0, delay)
