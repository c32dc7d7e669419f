"""The teacher's menu on the grid: its items down columns A and B, and one item's values beside."""

from tracetable.device.lights.palette import BLUE, DIM, PINK, YELLOW
from tracetable.device.lights.scene import Scene, place
from tracetable.table.menu import Item, Menu
from tracetable_engine.board import SIDE, Cell
from tracetable_engine.game import ALL_SEATS, Mode

FROM_THE_TOP = range(SIDE - 1, -1, -1)
ITEM_CELLS = [Cell(column, row) for column in (0, 1) for row in FROM_THE_TOP]
# Column C stays dark, to keep the items and their values apart.
VALUE_CELLS = [Cell(column, row) for row in FROM_THE_TOP for column in range(3, SIDE)]


def paint_menu(scene: Scene, menu: Menu) -> None:
    for item, cell in zip(menu.items, ITEM_CELLS, strict=False):
        scene.light(place(cell), YELLOW if item is menu.item else DIM)
    match menu.item:
        case Item.WEEK:
            for week in menu.weeks:  # a column for each unit, with a dark one between
                cell = Cell(1 + 2 * week.unit, SIDE - week.number)
                scene.light(place(cell), PINK if week is menu.week else BLUE)
        case Item.LESSON | Item.MORE:
            lessons, picked = menu.lessons_at(menu.item)
            _values(scene, len(lessons), [lesson.id for lesson in lessons].index(picked.id))
        case Item.CLASS if menu.picked_class:
            _values(scene, len(menu.classes), menu.classes.index(menu.picked_class))
        case Item.MODE:
            _values(scene, len(menu.modes), [*Mode].index(menu.mode))
        case Item.SEATS:
            for seat, cell in zip(ALL_SEATS, VALUE_CELLS, strict=False):
                scene.light(place(cell), PINK if seat in menu.seats else BLUE)


def _values(scene: Scene, count: int, picked: int) -> None:
    first = picked // len(VALUE_CELLS) * len(VALUE_CELLS)
    for n, cell in zip(range(first, count), VALUE_CELLS, strict=False):
        scene.light(place(cell), PINK if n == picked else BLUE)
