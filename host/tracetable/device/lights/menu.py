"""The teacher's menu on the grid: its items down column A, and one item's values beside them."""

from tracetable.activities.folders import presentation_of
from tracetable.device.lights.palette import CYAN, FAINT, WHITE, YELLOW
from tracetable.device.lights.scene import Scene, place
from tracetable.table.menu import Item, Menu
from tracetable_engine.board import SIDE, Cell
from tracetable_engine.game import ALL_SEATS, Mode
from tracetable_engine.lesson import Lesson
from tracetable_hardware.panel import Colour

# Column B stays dark, to keep the items and their values apart.
VALUE_CELLS = [Cell(column, row) for row in reversed(range(SIDE)) for column in range(2, SIDE)]


def paint_menu(scene: Scene, menu: Menu) -> None:
    cells = {item: Cell(0, SIDE - 1 - n) for n, item in enumerate(menu.items)}
    for item, cell in cells.items():
        scene.light(place(cell), (CYAN if menu.page else YELLOW) if item is menu.item else FAINT)
    beside = place(cells[menu.item]) + 2
    match menu.item:
        case Item.LESSON:
            _lessons(scene, menu.lessons, menu.lesson)
        case Item.WEEK:
            for week in menu.course.weeks:  # a column for each unit, with a dark one between
                cell = Cell(2 * week.unit, SIDE - week.number)
                scene.light(place(cell), WHITE if week is menu.course.week else FAINT)
        case Item.NEWER:
            _lessons(scene, menu.course.lessons, menu.course.lesson)
        case Item.CLASS if menu.picked_class:
            lights = [FAINT if its.id else CYAN for its in menu.classes]
            _values(scene, lights, menu.classes.index(menu.picked_class))
        case Item.MODE:
            for n, mode in enumerate(Mode):
                if mode in menu.modes:
                    scene.light(beside + n, WHITE if mode is menu.mode else FAINT)
        case Item.SEATS:
            for n, seat in enumerate(ALL_SEATS):
                scene.light(beside + n, WHITE if seat in menu.seats else FAINT)


def _lessons(scene: Scene, lessons: tuple[Lesson, ...], picked: Lesson) -> None:
    _values(scene, [presentation_of(its).menu_light for its in lessons], lessons.index(picked))


def _values(scene: Scene, lights: list[Colour], picked: int) -> None:
    first = picked // len(VALUE_CELLS) * len(VALUE_CELLS)
    for n, cell in zip(range(first, len(lights)), VALUE_CELLS, strict=False):
        scene.light(place(cell), WHITE if n == picked else lights[n])
