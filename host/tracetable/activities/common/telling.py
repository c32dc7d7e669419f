"""Puts a table into words: those that all activities share, and the activity's own."""

from itertools import compress, groupby, islice, takewhile
from typing import Any, NamedTuple

from tracetable.activities.common.words import Words
from tracetable.activities.folders import presentation_of
from tracetable.language.messages import Text, _, listed, pgettext, sentences
from tracetable.table.table import Table
from tracetable_engine.activity import Question
from tracetable_engine.game import Game, Mode, Phase
from tracetable_engine.lesson import Lesson

WRONG = _("Not that one. Have another look together.")


class Prompt(NamedTuple):
    headline: Text
    detail: Text = ""


def words_of(lesson: Lesson) -> Words[Any, Any]:
    return presentation_of(lesson).words


def prompt(table: Table) -> Prompt:
    game, question, slip = table.game, table.game.shown.question, table.game.position.slip
    match table.phase:
        case Phase.MENU:
            return Prompt(_("Your teacher is using the table."))
        case Phase.PAUSED if table.held:
            return Prompt(_("Eyes on your teacher, please."))
        case Phase.PAUSED:
            how = _("Your teacher can see it. Carry on when you are ready.")
            return Prompt(_("Hand up! The table is waiting."), how)
        case Phase.SWAP:
            how = _("Seat {seat}, press when you have your new card.", seat=str(game.seat))
            return Prompt(_("Time to swap! Pass your role cards on."), how)
        case Phase.REVIEW if question and slip:
            return _review(game, question, str(slip.given))
    return _question(game, question) if question else _ending(table)


def _review(game: Game, question: Question, given: str) -> Prompt:
    asked, said = words_of(game.lesson).asking(question), label(game, given)
    detail = [
        _("“{question}” You said: {choice}.", question=asked, choice=said),
        _("Seat {seat}, press to try it again.", seat=str(game.seat)),
    ]
    headline = _("Something went differently. Let’s look at step {step} again.")
    return Prompt(headline.filled(step=question.number), sentences(detail))


def _question(game: Game, question: Question) -> Prompt:
    words = words_of(game.lesson)
    asked = words.asking(question)
    if question.name == game.lesson.activity.setback:
        return Prompt(asked, sentences(words.shortfall(game.shown.state)))
    if question.right is None:
        return Prompt(asked, sentences(words.shortfall(game.shown.state)) or story(game.lesson))
    unchecked = game.mode is Mode.STEP
    return Prompt(asked, _("Say it and write it first. Then press.") if unchecked else "")


def _ending(table: Table) -> Prompt:
    words, following = words_of(table.game.lesson), table.next_lesson
    onward = following and _("Next comes: {title}.", title=following.title)
    if table.awaits_next:
        onward = _("The table is checking the next puzzle. Please wait.")
    return Prompt(_("You did it!") if is_cheered(table) else words.ended, onward or words.closing)


def is_cheered(table: Table) -> bool:
    game = table.game
    return table.phase is Phase.DONE and game.lesson.activity.picture(game.shown.state).cheer


def story(lesson: Lesson) -> Text:
    """A puzzle with no story of its own states its goal."""
    return lesson.notes.story or words_of(lesson).goal(lesson.setup)


def story_and_goal(lesson: Lesson) -> list[Text]:
    return [it for it in (lesson.notes.story, words_of(lesson).goal(lesson.setup)) if it]


def asked_now(table: Table) -> Question | None:
    return table.game.shown.question if table.phase in (Phase.PLAYING, Phase.BUILDING) else None


def whose_turn(game: Game, question: Question) -> Text:
    role = words_of(game.lesson).role(question.role)
    return _("Seat {seat}, the {role}", seat=str(game.seat), role=role.name)


def roles_at(table: Table, seat: int) -> Text:
    """While something is being built, the seats take turns in one role."""
    game, question = table.game, asked_now(table)
    dealt = [role for role in game.lesson.activity.roles if game.seat_of(role) == seat]
    roles = [question.role] if question and question.turn is not None else dealt
    roles = roles or [*game.lesson.activity.roles][:1]  # with one role, every seat has it
    return listed(words_of(game.lesson).role(role).name for role in roles)


def label(game: Game, choice: str) -> Text:
    """A choice of the question that is shown."""
    assert game.shown.question
    return words_of(game.lesson).label(game.lesson.setup, game.shown.question, choice)


def summary(game: Game) -> Text:
    return words_of(game.lesson).summary(game.shown.state)


def trace_so_far(game: Game, most: int) -> tuple[list[Text], list[list[Text]]]:
    """Column headings, and a row for each of the latest steps, as the trio answered them."""
    words, rows = words_of(game.lesson), list[list[Text]]()
    judged = takewhile(lambda answer: answer[0].right is not None, game.answers())
    for _step, answers in islice(groupby(judged, key=lambda answer: answer[0].step), most):
        row: dict[str, Text] = {}
        for question, choice in reversed(list(answers)):
            if written := words.row(game.lesson.setup, question, choice):
                row |= {"step": str(question.number), **written}
        if row.keys() & words.columns.keys():
            rows.append([row.get(name, "") for name in ("step", *words.columns)])
    headings = [pgettext("a column of the trace", "step"), *words.columns.values()]
    used = [any(column) for column in zip(*rows, strict=True)]
    return list(compress(headings, used)), [list(compress(row, used)) for row in reversed(rows)]
