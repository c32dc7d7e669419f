"""Paints the grid: what lies where, and the ant, marker or cars on top."""

from functools import partial

from tracetable.device.lights import palette
from tracetable.device.lights.palette import WHITE, YELLOW, mix
from tracetable.device.lights.scene import ROUND, Effect, Scene, place
from tracetable_engine.board import ALL_CELLS, HEADINGS
from tracetable_engine.picture import Mark, Mood, Picture, Token
from tracetable_hardware.panel import COMPASS, OFF, Colour

PLACES = {cell: place(cell) for cell in ALL_CELLS}
PAIR_SECONDS = 0.8


def paint_board(scene: Scene, picture: Picture) -> None:
    for cell, mark in picture.marks.items():
        scene.rest[PLACES[cell]] = palette.MARKS[mark]
    for token in picture.tokens:
        if token.mood is Mood.SPINNING:
            _spin(scene, token)
    for cell in {token.cell for token in picture.tokens}:
        _tokens(scene, [token for token in picture.tokens if token.cell == cell])
    plated = [(token.plate, token) for token in picture.tokens if token.plate]
    for plate, token in plated:
        if picture.marks[plate] is Mark.SHELF:
            scene.rest[PLACES[plate]] = token_colour(token)
    # A pixel has no shape, so each tile or car in turn winks together with the piece that names it.
    pairs = picture.pairs or [(plate, token.cell) for plate, token in plated]
    for n, pair in enumerate(pairs):
        wink = partial(_wink, [PLACES[cell] for cell in pair])
        scene.rounds.append(Effect(wink, PAIR_SECONDS, ROUND * (n + 0.1) / len(pairs)))


def token_colour(token: Token) -> Colour:
    colour = palette.TOKENS.get(token.colour, YELLOW)
    if token.alike:
        colour = mix(colour, WHITE, 0.55 - 0.2 / token.alike)
    dimming = {Mood.WAITING: 0.25, Mood.WILTED: 0.35}.get(token.mood)
    return mix(colour, OFF, dimming) if dimming else colour


def _tokens(scene: Scene, here: list[Token]) -> None:
    token, pixel, colour = here[0], PLACES[here[0].cell], token_colour(here[0])
    if len(here) > 1:  # cars that share a cell take turns in it
        scene.light(pixel, *(token_colour(other) for other in here for _ in range(2)))
    elif token.mood is Mood.CLEAR:
        scene.light(pixel, colour, colour, colour, YELLOW, colour)
        if colour == OFF:
            _halo(scene, token)
    elif scene.rest[pixel] == palette.CYAN:  # a piece is to be laid there first
        scene.light(pixel, palette.CYAN, colour)
    elif token.mood is Mood.ACTIVE:
        scene.light(pixel, colour, mix(colour, scene.rest[pixel], 0.25))
    else:
        scene.light(pixel, colour)


def _halo(scene: Scene, token: Token) -> None:
    for way in HEADINGS:
        beside = token.cell.neighbour(way)
        corner = beside and beside.neighbour(way.turned(1))
        if corner and scene.rest[PLACES[corner]] != OFF:
            scene.rest[PLACES[corner]] = palette.HALO


def _spin(scene: Scene, token: Token) -> None:
    """Animate a spark round a looping sprout, and round the compass."""
    spark = mix(token_colour(token), OFF, 0.35)
    for turn, heading in enumerate(HEADINGS):
        neighbour = token.cell.neighbour(heading)
        for pixel in [COMPASS[turn], *([place(neighbour)] if neighbour else [])]:
            under = scene.rest[pixel]
            scene.loops[pixel] = tuple(spark if n % 4 == turn else under for n in range(8))


def _wink(pixels: list[int], frame: list[Colour], _: float) -> None:
    for pixel in pixels:
        frame[pixel] = OFF if frame[pixel] == WHITE else WHITE
