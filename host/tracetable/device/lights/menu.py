"""The teacher's menu on the grid: its items down columns A and B, and one item's values beside."""

from tracetable.activities.folders import presentation_of
from tracetable.device.lights.palette import CYAN, FAINT, WHITE, YELLOW
from tracetable.device.lights.scene import Scene, place
from tracetable.table.menu import Item, Menu
from tracetable_engine.board import SIDE, Cell
from tracetable_engine.game import ALL_SEATS, Mode
from tracetable_hardware.panel import Colour

FROM_THE_TOP = range(SIDE - 1, -1, -1)
ITEM_CELLS = [Cell(column, row) for column in (0, 1) for row in FROM_THE_TOP]
# Column C stays dark, to keep the items and their values apart.
VALUE_CELLS = [Cell(column, row) for row in FROM_THE_TOP for column in range(3, SIDE)]


def paint_menu(scene: Scene, menu: Menu) -> None:
    for item, cell in zip(menu.items, ITEM_CELLS, strict=False):
        scene.light(place(cell), YELLOW if item is menu.item else FAINT)
    match menu.item:
        case Item.WEEK:
            for week in menu.weeks:  # a column for each unit, with a dark one between
                cell = Cell(1 + 2 * week.unit, SIDE - week.number)
                scene.light(place(cell), WHITE if week is menu.week else FAINT)
        case Item.LESSON | Item.MORE:
            lessons, picked = menu.lessons_at(menu.item)
            lights = [presentation_of(lesson).menu_light for lesson in lessons]
            _values(scene, lights, [lesson.id for lesson in lessons].index(picked.id))
        case Item.CLASS if menu.picked_class:
            lights = [FAINT if offer.id else CYAN for offer in menu.classes]
            _values(scene, lights, menu.classes.index(menu.picked_class))
        case Item.MODE:
            _values(scene, [FAINT for _ in menu.modes], [*Mode].index(menu.mode))
        case Item.SEATS:
            for seat, cell in zip(ALL_SEATS, VALUE_CELLS, strict=False):
                scene.light(place(cell), WHITE if seat in menu.seats else FAINT)


def _values(scene: Scene, lights: list[Colour], picked: int) -> None:
    first = picked // len(VALUE_CELLS) * len(VALUE_CELLS)
    for n, cell in zip(range(first, len(lights)), VALUE_CELLS, strict=False):
        scene.light(place(cell), WHITE if n == picked else lights[n])
