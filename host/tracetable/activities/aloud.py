"""What a listener needs besides the question, whether a table or a page reads it out."""

from tracetable.activities import prompts
from tracetable.language.messages import Text, _
from tracetable.table.table import Table
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Phase


def latest_answer(table: Table) -> Event | None:
    """The answer that was just taken, or None if anything has happened since."""
    events, is_on_show = table.sitting.events, table.phase not in (Phase.MENU, Phase.PAUSED)
    is_latest = events and events[-1].kind is Happening.ANSWER and table.laying is None
    return events[-1] if is_latest and is_on_show else None


def praise(table: Table, answer: Event) -> Text:
    return _("Seat {seat} was right.", seat=str(answer.seat)) if table.game.was_right else ""


def interlude(table: Table) -> tuple[Text, ...]:
    """The words for the state that the lights linger on after an answer, if there is one."""
    game = table.game
    return prompts.words_of(game.lesson).interlude(game.interlude) if game.interlude else ()


def facts(table: Table) -> Text:
    """What a listener needs to know of the board in order to answer the question."""
    game, question = table.game, prompts.asked_now(table)
    if not (question and question.right) or table.laying is not None:
        return ""
    return prompts.words_of(game.lesson).facts(game.shown.state, question)


def layout(table: Table) -> list[Text]:
    """The whole board, for a listener who is building on it. It is long, so it is said last."""
    game, question = table.game, prompts.asked_now(table)
    if not question or question.right or table.laying is not None:
        return []
    return prompts.words_of(game.lesson).layout(game.shown.state)
