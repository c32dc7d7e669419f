"""Paints a table as it stands: the board, whose turn it is, the question and the choice."""

from tracetable.device.lights import palette
from tracetable.device.lights.menu import paint_menu
from tracetable.device.lights.palette import AMBER, CURSOR, FAINT, GREEN, VIOLET, WHITE, YELLOW, mix
from tracetable.device.lights.scene import Scene, place
from tracetable.table.table import Table
from tracetable_engine.board import ALL_CELLS, HEADINGS, SIDE, Cell, Heading
from tracetable_engine.game import Game, Phase
from tracetable_engine.picture import Mood, Picture, Token
from tracetable_hardware.panel import CHOICE_STRIP, COMPASS, OFF, QUESTION_STRIP, SEAT_LAMPS, Colour

SWAP_LAMP, DONE_LAMP = QUESTION_STRIP[5], QUESTION_STRIP[6]
SEAT_COLUMNS = {1: (0, 1), 2: (2, 3, 4), 3: (5, 6)}
EDGES = {way: [place(cell) for cell in ALL_CELLS if not cell.neighbour(way)] for way in HEADINGS}
PLACES = {cell: place(cell) for cell in ALL_CELLS}
HAND = (
    "..#.#..",
    "..#.#.#",
    "..#.#.#",
    "#.#####",
    "#.#####",
    ".######",
    "..####.",
)


def picture_of(game: Game) -> Picture:
    return game.lesson.activity.picture(game.shown.state)


def paint(table: Table, picture: Picture, *, lamps: bool = True) -> Scene:
    """Without `lamps`, the grid itself shows the heading and whose turn it is."""
    scene, game, phase = Scene(), table.game, table.phase
    if table.menu:
        paint_menu(scene, table.menu)
    elif phase is Phase.PAUSED:
        for cell in ALL_CELLS:
            if HAND[SIDE - 1 - cell.row][cell.column] == "#":
                scene.rest[place(cell)] = VIOLET
    else:
        seat = game.seat
        for cell, mark in picture.marks.items():
            scene.rest[PLACES[cell]] = palette.MARKS[mark]
        if lamps:
            _lamps(scene, game, phase, seat, picture.heading)
        else:
            _instead_of_lamps(scene, phase, seat, picture)
        _tokens(scene, picture.tokens)
        _choice(scene, game, phase, picture)
    return scene


def _lamps(scene: Scene, game: Game, phase: Phase, seat: int | None, way: Heading | None) -> None:
    for used in game.seats:
        scene.rest[SEAT_LAMPS[used - 1]] = WHITE if used == seat else FAINT
    if way:
        scene.rest[COMPASS[HEADINGS.index(way)]] = YELLOW
    question = game.shown.question
    if phase is Phase.SWAP:
        scene.light(SWAP_LAMP, VIOLET, FAINT)
    elif question is None:
        scene.light(DONE_LAMP, GREEN)
    elif (lamp := game.lesson.activity.questions.get(question.name)) is not None:
        scene.light(QUESTION_STRIP[lamp], *((AMBER, FAINT) if phase is Phase.REVIEW else (YELLOW,)))


def _instead_of_lamps(scene: Scene, phase: Phase, seat: int | None, picture: Picture) -> None:
    for pixel in EDGES[picture.heading] if picture.heading else ():
        scene.rest[pixel] = palette.GLOWS.get(scene.rest[pixel], scene.rest[pixel])
    taken = {token.cell for token in picture.tokens}
    for column in SEAT_COLUMNS[seat] if seat else ():
        if (cell := Cell(column, picture.spare_row)) not in taken:
            under = scene.rest[place(cell)]
            scene.light(place(cell), VIOLET if phase is Phase.SWAP else WHITE, under, under)


def _tokens(scene: Scene, tokens: tuple[Token, ...]) -> None:
    for token in tokens:
        if token.mood is Mood.SPINNING:
            _spin(scene, token)
    for cell in {token.cell for token in tokens}:
        here = [token for token in tokens if token.cell == cell]
        colour = token_colour(here[0])
        if len(here) > 1:  # cars that share a cell take turns in it
            turns = [token_colour(token) for token in here for _ in range(2)]
            scene.light(place(cell), mix(colour, turns[-1], 0.5), *turns)
        elif here[0].mood is Mood.ACTIVE:
            scene.light(place(cell), colour, mix(colour, scene.rest[place(cell)], 0.25))
        else:
            scene.light(place(cell), colour)


def token_colour(token: Token) -> Colour:
    dimming = {Mood.WAITING: 0.3, Mood.WILTED: 0.55}.get(token.mood)
    colour = palette.TOKENS.get(token.colour, YELLOW)
    return mix(colour, OFF, dimming) if dimming else colour


def _spin(scene: Scene, token: Token) -> None:
    """A spark goes round a looping sprout, and round the compass."""
    spark = mix(palette.TOKENS.get(token.colour, YELLOW), OFF, 0.35)
    for turn, heading in enumerate(HEADINGS):
        neighbour = token.cell.neighbour(heading)
        for pixel in [COMPASS[turn], *([place(neighbour)] if neighbour else [])]:
            under = scene.rest[pixel]
            scene.loops[pixel] = tuple(spark if n % 4 == turn else under for n in range(8))


def _choice(scene: Scene, game: Game, phase: Phase, picture: Picture) -> None:
    question, slip = game.shown.question, game.position.slip
    if question is None or phase is Phase.SWAP:
        return
    for choice, pixel in zip(picture.card, CHOICE_STRIP, strict=False):
        if choice in question.choices:
            scene.rest[pixel] = FAINT
    chosen, colour = (
        (slip.given, AMBER) if slip and phase is Phase.REVIEW else (game.choice, CURSOR)
    )
    if chosen in picture.card:
        scene.light(CHOICE_STRIP[picture.card.index(chosen) % SIDE], colour)
    if chosen and chosen in picture.places:
        pixel = place(picture.places[chosen])
        scene.light(pixel, colour, scene.rest[pixel])
    elif chosen and question.choices == HEADINGS:
        pixel = COMPASS[question.choices.index(chosen)]
        scene.light(pixel, colour, scene.rest[pixel])
