"""Paints a table as it stands."""

from tracetable.activities.common.tabletop import Piece
from tracetable.activities.laying import laid_so_far
from tracetable.device.lights import signals
from tracetable.device.lights.board import paint_board
from tracetable.device.lights.changing import all_on_the_grid, paint_notice
from tracetable.device.lights.glyphs import HAND
from tracetable.device.lights.menu import paint_menu
from tracetable.device.lights.palette import CYAN, FAINT, VIOLET, WHITE
from tracetable.device.lights.scene import Scene, place
from tracetable.table.table import Table
from tracetable_engine.game import Phase
from tracetable_engine.picture import Picture
from tracetable_hardware.panel import QUESTION_STRIP, SEAT_LAMPS


def paint(table: Table, picture: Picture, *, lamps: bool = True) -> Scene:
    """Paint a table as it stands. Without `lamps`, there is only the grid."""
    scene, game = Scene(), table.game
    if table.menu:
        paint_menu(scene, table.menu)
    elif steps := laid_so_far(table):
        _guide(scene, steps)
    elif table.phase is Phase.PAUSED:
        scene.fill(map(place, HAND), VIOLET)
    else:
        paint_board(scene, picture)
        if picture.changing:
            paint_notice(scene, game, lamps=lamps)
        if lamps:
            signals.paint_lamps(scene, game, picture, missed=bool(table.sitting.misses))
        else:
            picture = all_on_the_grid(game, picture)
            signals.paint_instead_of_lamps(scene, game, picture)
        signals.paint_choices(scene, table, picture)
        if table.awaits_next:
            signals.paint_waiting(scene, picture, lamps=lamps)
        if picture.signal and not game.swapping:
            signals.paint_example(scene, game, picture.signal)
    return scene


def _guide(scene: Scene, steps: list[list[Piece]]) -> None:
    for step in steps:
        cells = (place(piece.cell) for piece in step if piece.is_on_the_grid)
        scene.fill(cells, CYAN if step is steps[-1] else FAINT)
    scene.fill(QUESTION_STRIP, CYAN)
    scene.fill(SEAT_LAMPS, WHITE)
