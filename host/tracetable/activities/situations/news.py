"""A few words for the caption: what the latest press did, why it did nothing, or how to begin."""

from tracetable.activities.laying import is_yet_to_lay
from tracetable.activities.prompts import latest_result, words_of
from tracetable.language.messages import Text, _, sentences
from tracetable.table.ignored import Ignored
from tracetable.table.table import Table
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Mode

REASONS = {
    Ignored.OUT_OF_TURN: _("It is seat {seat}’s turn."),
    Ignored.NOTHING_CHOSEN: _("Choose first, with ◀ ▶."),
    Ignored.NOTHING_TO_CHOOSE: _("No choice here. Use ●."),
    Ignored.NO_SUCH_CHOICE: _("That is not a choice."),
    Ignored.ANOTHER_BUTTON: _("Not that button."),
    Ignored.NOTHING_TO_UNDO: _("You cannot go back."),
    Ignored.NOTHING_TO_PASS: _("You cannot pass now."),
    Ignored.HAND_UP: _("Your hand is still up."),
    Ignored.TEACHERS_TURN: _("It is your teacher’s turn."),
    Ignored.FINISHED: _("You have finished."),
    Ignored.CHECKING: _("Not ready yet."),
    Ignored.NO_USE: _("That does nothing now."),
}
OTHER_NEWS = {
    Happening.BACK: _("Answer taken back."),
    Happening.PASS: _("Passed on to you."),
    Happening.RETRY: _("Have another go."),
}


def reason(why: Ignored, table: Table) -> Text:
    if why is Ignored.NOTHING_CHOSEN and not table.can_choose:
        return _("Others’ ● choose first.") if table.game.lesson.task else _("Choose a tile first.")
    return REASONS[why].filled(seat=str(table.game.seat))


def latest_news(game: Game, events: list[Event]) -> Text:
    latest = events[-1].kind if events else None
    before, given = game.position.before, game.position.given
    if latest in OTHER_NEWS:
        return OTHER_NEWS[latest]
    if latest is Happening.CHANGE and before:
        return words_of(game.lesson).news(before.state, game.position.state)
    if latest is not Happening.ANSWER or not (before and before.question and given):
        return ""
    words = words_of(game.lesson)
    done = words.news(before.state, game.position.state)
    if before.question.is_prediction and not game.position.revealed:
        return _("Seat {seat} has picked.", seat=str(events[-1].seat))
    if (
        before.question.is_prediction
        or len(before.question.choices) == 1
        or not before.question.right
    ):
        return done
    said = words.label(game.lesson.setup, before.question, given)
    if game.was_right:
        return sentences(["✓", done or _("Correct: {choice}", choice=said)])
    told = _("It was: {choice}") if game.mode is Mode.STEP else _("Answer: {choice}")
    return done or told.filled(choice=said)


def all_the_news(game: Game, events: list[Event]) -> Text:
    """Return the latest news. While a result stands, that is the pieces to move, and the result."""
    result, before = latest_result(game), game.position.before
    if not (result and before):
        return latest_news(game, events)
    return sentences([words_of(game.lesson).news(before.state, game.position.state), result])


def how_to_lay(table: Table) -> Text:
    return _("Back: how to lay it out.") if table.can_choose and is_yet_to_lay(table) else ""


def not_the_card(game: Game) -> Text:
    """Return a warning, at a variant's start, that the printed level card shows another board."""
    if game.position.before or not (number := game.lesson.variant):
        return ""
    return _("Variant {number}: go by the lights, not the lesson’s card.", number=str(number))
