"""Whose answers a finished game's code would give away, if the whole class saw it."""

from tracetable.table.table import Table
from tracetable_engine.game import Game, Phase
from tracetable_engine.variants import number_of


def is_given_away(game: Game, to: Table) -> bool:
    is_still_at_it = to.game.stage is not Phase.DONE and _has_the_same_answers(game, to.game)
    return _is_in_use(to) and (is_still_at_it or game.lesson.id in _yet_to_come(to))


def _is_in_use(table: Table) -> bool:
    """A spare table has a lesson on it too, which nobody will ever finish."""
    return any(it and it.answered for it in (table.sitting, table.previous))


def _has_the_same_answers(shown: Game, theirs: Game) -> bool:
    """One lesson, or one program in two, as when a trio's own has been passed on."""
    one, other = shown.lesson, theirs.lesson
    if (one.id, number_of(one)) == (other.id, number_of(other)):
        return True
    workshop = one.traced.workshop
    if not workshop or one.activity.name != other.activity.name:
        return False
    return workshop.plain(shown.setup) in map(workshop.plain, (other.setup, theirs.setup))


def _yet_to_come(table: Table) -> tuple[str, ...]:
    """In its week, but for the lesson that only the quickest reach."""
    week, bookmark = table.week, table.sitting.bookmark
    if not (week and bookmark):
        return ()
    return week.lessons[bookmark.place + bookmark.is_at(week, table.game.lesson.id) :]
