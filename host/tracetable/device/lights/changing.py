"""What the tasks add to the lights: the pieces to change, and choices for a table with no lamps."""

from collections import Counter
from dataclasses import replace

from tracetable.activities.common.tabletop import Sign
from tracetable.activities.folders import presentation_of
from tracetable.device.lights import glyphs
from tracetable.device.lights.palette import ORANGE, WHITE, YELLOW
from tracetable.device.lights.scene import ROUND, Scene, place
from tracetable.device.lights.signals import NUMBER_SECONDS, filling_the_grid
from tracetable.table.ignored import choices_of
from tracetable_engine.board import CELLS, HEADINGS, SIDE, Cell
from tracetable_engine.game import Game
from tracetable_engine.picture import Mood, Picture

SIGNS = {Sign.GUESS: glyphs.QUERY, Sign.MISSED: glyphs.BACK_ARROW}


def paint_notice(scene: Scene, game: Game, *, lamps: bool) -> None:
    """Paint the marks that Mend and Make add.

    Each takes turns with what is beneath it, which on an ant's board is the program.
    """
    shown = game.shown
    tabletop = presentation_of(game.lesson).tabletop
    notice = tabletop.notice(shown.before and shown.before.state, shown.state, shown.question)
    for cells, colour in ((notice.lay, WHITE), (notice.missed, ORANGE), (notice.asked, YELLOW)):
        for pixel in map(place, cells):
            scene.light(pixel, colour, colour, scene.rest[pixel])
    if notice.sign and not lamps:  # elsewhere the card says it
        scene.rounds.append(filling_the_grid(SIGNS[notice.sign], YELLOW, ROUND - NUMBER_SECONDS))


def all_on_the_grid(game: Game, picture: Picture) -> Picture:
    """Return the picture with every choice on the grid, for a table with no lamps.

    Row 7 stands for the card, and four squares round a fifth for the compass.
    """
    if not game.lesson.task:
        return picture
    active = (token.cell for token in picture.tokens if token.mood is not Mood.WAITING)
    column, row = picture.changed or next(active, CELLS["D4"])
    middle = Cell(min(max(column, 1), SIDE - 2), min(max(row, 1), SIDE - 2))
    places = {str(way): cell for way in HEADINGS if (cell := middle.neighbour(way))}
    places |= {choice: Cell(n % SIDE, SIDE - 1) for n, choice in enumerate(picture.card)}
    places |= picture.places
    crowds = Counter(places[choice].row for choice in choices_of(game) if choice in places)
    spare_row = min(range(SIDE), key=lambda row: (crowds[row], row != picture.spare_row))
    return replace(picture, places=places, spare_row=spare_row)
