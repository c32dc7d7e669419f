"""Which mode a table plays a lesson in: the teacher's if she has picked one, or else the usual.

Hers lasts for the rest of a week. Outside a week, it lasts until another lesson is set.
"""

from tracetable.table.assignment import GameChange
from tracetable.table.bookmark import bookmark_at
from tracetable.table.table import Table
from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson
from tracetable_engine.units import Week


def playable(table: Table, mode: Mode) -> Mode:
    return mode if mode in table.modes else Mode.STEP


def teachers_mode(table: Table) -> Mode | None:
    """Return the mode that the teacher has picked for this table's lessons, if she has."""
    game, bookmark, week = table.game, table.sitting.bookmark, table.week
    if game.mode is not _usual(week, game.lesson):
        return game.mode
    return (bookmark.mode or mode_for_all(table, week)) if bookmark and week else None


def mode_for_all(table: Table, week: Week) -> Mode | None:
    """Return the mode that the teacher has picked for the whole class's week, if she has."""
    start = table.assignment().start
    return start.mode if start.week == week.id else None


def onward_mode(table: Table, lesson: Lesson) -> Mode:
    """Return the mode in which a table goes on to a lesson by itself."""
    return teachers_mode(table) or _usual(table.week, lesson)


def mode_to_set(table: Table, lesson: Lesson) -> Mode:
    """Return the mode for a lesson that the console or the menu sets without naming one."""
    return onward_mode(table, lesson) if bookmark_at(table.week, lesson.id) else lesson.usual_mode


def mode_after(table: Table, change: GameChange) -> Mode:
    """Return the mode that a change asks of a table, once it is in any new week."""
    mode = change.mode
    if change.lesson and not mode:
        lesson = change.lesson.read()
        if change.is_aside or lesson.made_by:
            mode = onward_mode(table, lesson)
        elif change.in_usual_mode:
            mode = mode_to_set(table, lesson)
    return playable(table, mode or table.game.mode)


def _usual(week: Week | None, lesson: Lesson) -> Mode:
    return week.mode_of(lesson) if week else lesson.usual_mode
