"""Paints what the table tells the trio: whose turn, which question, the choices and the verdict."""

from collections.abc import Iterable
from functools import partial

from tracetable.activities.common.tabletop import DONE, SWAP
from tracetable.activities.folders import presentation_of
from tracetable.activities.laying import is_new_board
from tracetable.activities.prompts import questions_in_one_press
from tracetable.device.lights import glyphs, palette
from tracetable.device.lights.palette import AMBER, BLUE, CYAN, GREEN, VIOLET, WHITE, YELLOW
from tracetable.device.lights.scene import ROUND, Effect, Scene, place
from tracetable.table.ignored import choices_of
from tracetable.table.table import Table
from tracetable_engine.activity import NEVER
from tracetable_engine.board import ALL_CELLS, CELLS, HEADINGS, SIDE, Cell, Heading
from tracetable_engine.game import Game, Phase
from tracetable_engine.picture import Mark, Picture, Signal
from tracetable_hardware.panel import (
    CHOICE_STRIP,
    COMPASS,
    OFF,
    QUESTION_STRIP,
    SEAT_LAMPS,
    Colour,
)

SEAT_COLUMNS = {1: (0, 1), 2: (2, 3, 4), 3: (5, 6)}
EDGES = {way: [place(cell) for cell in ALL_CELLS if not cell.neighbour(way)] for way in HEADINGS}
TURNS = {Phase.SWAP: VIOLET, Phase.REVIEW: AMBER}
# Where the trio is, what n is and what to move must still show among the choices.
KEPT_COLOURS = (YELLOW, WHITE, BLUE, CYAN, palette.MARKS[Mark.LIFT])
NUMBER_SECONDS = 2.4


def paint_lamps(scene: Scene, game: Game, picture: Picture, *, missed: bool) -> None:
    card = presentation_of(game.lesson).tabletop.card_in_use(game.lesson, changing=picture.changing)
    question = game.shown.question

    def say(name: str, colour: Colour) -> None:
        if (lamp := card.lamps.get(name)) is not None:
            scene.rest[QUESTION_STRIP[lamp]] = colour

    if picture.changing:
        scene.fill(QUESTION_STRIP, palette.MARKS[Mark.LIFT])
    if picture.heading:
        scene.rest[COMPASS[HEADINGS.index(picture.heading)]] = YELLOW
    if game.seat:
        scene.rest[SEAT_LAMPS[game.seat - 1]] = TURNS.get(game.phase, WHITE)
    setback = question and question.name == game.lesson.activity.setback
    before = game.position.answered
    if before and question and game.phase is not Phase.REVIEW and not (missed or setback):
        say(before.name, GREEN if game.was_right else BLUE)
    if game.swapping:
        scene.fill(CHOICE_STRIP, VIOLET)
        scene.fill(_seat_lamps(set(game.seats) - set(game.swapping)), palette.READY)
        scene.fill(QUESTION_STRIP if is_new_board(game) else (), CYAN)
        say(SWAP, VIOLET)
    elif question is None:
        scene.fill([*CHOICE_STRIP, *_seat_lamps(game.seats)], GREEN)
        say(DONE, GREEN)
    elif question.is_prediction:  # which is every question of the round at once
        scene.fill(QUESTION_STRIP, YELLOW)
    else:
        say(question.name, AMBER if setback or game.phase is Phase.REVIEW else YELLOW)


def _seat_lamps(seats: Iterable[int]) -> list[int]:
    return [SEAT_LAMPS[seat - 1] for seat in seats]


def paint_instead_of_lamps(scene: Scene, game: Game, picture: Picture) -> None:
    """Show the heading and whose turn it is on the grid, for a table with no lamps."""
    for pixel in EDGES[picture.heading] if picture.heading else ():
        if pixel not in scene.loops:
            scene.rest[pixel] = palette.GLOWS.get(scene.rest[pixel], scene.rest[pixel])
    taken = {token.cell for token in picture.tokens}
    for column in SEAT_COLUMNS[game.seat] if game.seat else ():
        if (cell := Cell(column, picture.spare_row)) not in taken:
            under = scene.rest[place(cell)]
            # Not white, as a seat lamp is: it would be lost among the ant's squares.
            scene.light(place(cell), TURNS.get(game.phase, AMBER), under, under)


def paint_waiting(scene: Scene, picture: Picture, *, lamps: bool) -> None:
    """Paint a light that travels along a row, and no seat's lamp: there is nothing to press yet."""
    spare_row = [place(Cell(column, picture.spare_row)) for column in range(SIDE)]
    for n, pixel in enumerate(CHOICE_STRIP if lamps else spare_row):
        under = palette.FAINT if lamps else scene.rest[pixel]
        scene.light(pixel, *(WHITE if moment == n else under for moment in range(SIDE)))
    scene.fill(SEAT_LAMPS, OFF)


def pixels_of(choice: str, picture: Picture) -> list[int]:
    """Return the pixels that show a choice: one on the grid, the card or the compass.

    "It never stops" goes all the way round the compass.
    """
    if choice in picture.places:
        return [place(picture.places[choice])]
    if choice in picture.card:
        return [CHOICE_STRIP[picture.card.index(choice) % SIDE]]
    if choice in HEADINGS:
        return [COMPASS[HEADINGS.index(Heading(choice))]]
    return [*COMPASS] if choice == NEVER else []


def paint_choices(scene: Scene, table: Table, picture: Picture) -> None:
    game, question, slip = table.game, table.game.shown.question, table.game.position.slip
    if question is None:
        return
    colours = dict.fromkeys(choices_of(game), palette.OFFERED)
    if question.claim and game.phase is Phase.PLAYING and not game.choice:
        colours |= {it.claim: palette.PINK for it in questions_in_one_press(game) if it.claim}
    colours |= dict.fromkeys(
        filter(None, [question.about.get("theirs"), *table.sitting.misses]), AMBER
    )
    if game.phase is Phase.REVIEW and slip:
        colours = {str(slip.given): AMBER}
        scene.rounds.append(step_number(question.number, delay=ROUND - NUMBER_SECONDS))
    elif game.choice:
        colours[game.choice] = palette.PINK
    elif game.phase is Phase.BUILDING and len(question.choices) == 1:  # the last tile left
        colours[question.choices[0]] = palette.PINK
    offered_first = sorted(colours.items(), key=lambda item: item[1] != palette.OFFERED)
    lit = {pixel: colour for it, colour in offered_first for pixel in pixels_of(it, picture)}
    for pixel, colour in lit.items():
        under = scene.rest[pixel]
        if under not in KEPT_COLOURS:
            scene.light(pixel, colour)
        elif colour == AMBER or colour == palette.PINK:
            scene.light(pixel, colour, colour, under)
        else:
            scene.light(pixel, *scene.loops.get(pixel, (under, under)), colour)


def step_number(number: int, delay: float = 0) -> Effect:
    """Return an effect that fills the grid with a step's number, to be found on paper."""
    return filling_the_grid(glyphs.numeral(number), delay)


def filling_the_grid(
    lit: set[Cell], delay: float, seconds: float = NUMBER_SECONDS, colour: Colour = AMBER
) -> Effect:
    return Effect(partial(_numeral, lit, colour), seconds, delay)


def _numeral(lit: set[Cell], colour: Colour, frame: list[Colour], _: float) -> None:
    frame[: len(ALL_CELLS)] = [colour if cell in lit else OFF for cell in ALL_CELLS]


def paint_example(scene: Scene, game: Game, signal: Signal) -> None:
    """Paint a signal for the practice, as it would look in a lesson."""
    match signal:
        case Signal.WRONG:
            scene.fill(CHOICE_STRIP[:3], palette.OFFERED)
            scene.rest[CHOICE_STRIP[1]] = AMBER
        case Signal.TAKEN:
            scene.rest[QUESTION_STRIP[0]], scene.rest[QUESTION_STRIP[1]] = BLUE, GREEN
        case Signal.REVIEW:
            scene.fill([CHOICE_STRIP[1], *_seat_lamps(filter(None, [game.seat]))], AMBER)
            _numeral(glyphs.numeral(5), AMBER, scene.rest, 0)
        case Signal.LAY:
            scene.rest[place(CELLS["C4"])] = CYAN
