"""What a listener needs besides the question, whether a table or a page reads it out."""

from tracetable.activities import prompts
from tracetable.activities.situations import interlude_prompt
from tracetable.language.messages import Text, _
from tracetable.table.table import Table
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Phase
from tracetable_engine.interlude import Showing


def latest_answer(table: Table) -> Event | None:
    """The answer that was just taken, or None if anything has happened since."""
    events, is_on_show = table.sitting.events, table.phase not in (Phase.MENU, Phase.PAUSED)
    is_latest = events and events[-1].kind is Happening.ANSWER and table.laying is None
    return events[-1] if is_latest and is_on_show else None


def praise(table: Table, answer: Event) -> Text:
    return _("Seat {seat} was right.", seat=str(answer.seat)) if table.game.was_right else ""


def interlude(table: Table) -> list[Text]:
    """The words for what the lights linger on after an answer: the picks, and a result."""
    lesson = table.game.lesson
    told = [still for still in table.game.interlude if still.showing is not Showing.RUNNING]
    said = [interlude_prompt(lesson, still) for still in told]
    lines = [line for prompt in said for line in (prompt.headline, *prompt.lines)]
    return [line for n, line in enumerate(lines) if line not in lines[:n]]


def facts(table: Table) -> Text:
    """What a listener needs to know of the board in order to answer the question."""
    game, question = table.game, prompts.asked_now(table)
    if not (question and question.right) or table.laying is not None:
        return ""
    words = prompts.words_of(game.lesson)
    return "" if question.is_prediction else words.facts(game.shown.state, question)


def layout(table: Table) -> list[Text]:
    """The whole board, for a listener who builds or predicts. It is long, so it is said last."""
    game, question = table.game, prompts.asked_now(table)
    if not question or (question.right and not question.is_prediction) or table.laying is not None:
        return []
    return prompts.words_of(game.lesson).layout(game.shown.state)
