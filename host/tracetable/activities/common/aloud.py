"""What a listener needs besides the question, whether a table or a page reads it out."""

from tracetable.activities.common import telling
from tracetable.language.messages import Text, _
from tracetable.table.table import Table
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Phase


def latest_answer(table: Table) -> Event | None:
    """If nothing has happened since it was taken."""
    events, is_on_show = table.sitting.events, table.phase not in (Phase.MENU, Phase.PAUSED)
    is_latest = events and events[-1].kind is Happening.ANSWER and table.laying is None
    return events[-1] if is_latest and is_on_show else None


def praise(table: Table, answer: Event) -> Text:
    return _("Seat {seat} was right.", seat=str(answer.seat)) if table.game.was_right else ""


def interlude(table: Table) -> tuple[Text, ...]:
    """What the lights linger on after the latest answer."""
    game = table.game
    return telling.words_of(game.lesson).interlude(game.interlude) if game.interlude else ()


def facts(table: Table) -> Text:
    """What the others see on the board, and need in order to answer."""
    game, question = table.game, telling.asked_now(table)
    if not (question and question.right) or table.laying is not None:
        return ""
    return telling.words_of(game.lesson).facts(game.shown.state, question)


def layout(table: Table) -> list[Text]:
    """The whole board, for one who is building on it. It is long, so it is said last."""
    game, question = table.game, telling.asked_now(table)
    if not question or question.right or table.laying is not None:
        return []
    return telling.words_of(game.lesson).layout(game.shown.state)
