"""Phrases about a game that several views share: its rule, whose turn it is, the trace so far."""

from itertools import groupby, islice, takewhile
from typing import Any

from tracetable.activities.common.words import Words, pupil_text
from tracetable.activities.common.words import title_of as title_of
from tracetable.activities.folders import presentation_of
from tracetable.language.messages import Series, Text, _, listed
from tracetable.table.table import Table
from tracetable_engine.activity import Question
from tracetable_engine.game import Game, Mode, Phase, Position, continues_a_part, new_game
from tracetable_engine.lesson import Lesson

WRONG = _("Not that one. Have another look together.")
# Translators: for a pupil with one switch. The table then shows the choices one by one.
SCAN = _("Press ● for the choices")


def words_of(lesson: Lesson) -> Words[Any, Any]:
    return presentation_of(lesson).words


def rule(game: Game) -> Text:
    return words_of(game.lesson).rule_for(game.setup)


def first_rule(lesson: Lesson) -> Text:
    """The rule that the trio starts with. In Make, the teacher's example may have another."""
    return rule(new_game(lesson, Mode.PREDICT))


def first_setup(lesson: Lesson) -> Any:
    """The program that the trio starts with. Only this one may be printed for pupils."""
    return new_game(lesson, Mode.PREDICT).setup


def claims(game: Game) -> Text:
    """In Find, the other team's answers to what is being asked."""
    words, setup = words_of(game.lesson), game.lesson.setup
    said = listed(
        words.label(setup, asked, asked.claim)
        for asked in questions_in_one_press(game)
        if asked.claim
    )
    return _("They said: {choice}", choice=said) if said else ""


def questions_in_one_press(game: Game) -> list[Question]:
    """The current question and, in Step mode, the same role's questions that follow it.

    Every choice is tried to find them, so the result does not give the right answer away.
    """
    activity, questions = game.lesson.activity, list[Question]()
    position: Position | None = game.shown
    while position and (question := position.question):
        questions.append(question)
        choices = question.choices if game.mode is Mode.STEP and question.right else ()
        states = [activity.answer(position.state, choice) for choice in choices]
        following = [Position(state, activity.ask(state), before=position) for state in states]
        position = next(filter(continues_a_part, following), None)
    return questions


def level(table: Table) -> Text:
    if not (found := table.level):
        return ""
    which, last = _("Level {number} of {of}"), _("Level {number}, the last")
    return (last if found.is_last else which).filled(number=found.number, of=found.of)


def last_level_note(table: Table) -> Text:
    found = table.level
    return _("That was the last level.") if found and found.is_last else ""


def progress(table: Table) -> Text:
    """The level and the step, each with how many there are where that gives nothing away."""
    game, question = table.game, table.game.shown.question
    said = [level(table)]
    if question and question.right and not game.swapping:
        said.append(words_of(game.lesson).progress(game.shown.state, question))
    return Series(tuple(filter(None, said)), " · ")


def is_cheered(table: Table) -> bool:
    game = table.game
    return table.phase is Phase.DONE and game.lesson.activity.picture(game.shown.state).cheer


def story(lesson: Lesson) -> Text:
    """The lesson's story, or its goal if it has no story."""
    return pupil_text(lesson).story or words_of(lesson).goal(lesson.setup)


def story_and_goal(lesson: Lesson) -> list[Text]:
    return [
        text for text in (pupil_text(lesson).story, words_of(lesson).goal(lesson.setup)) if text
    ]


def asked_now(table: Table) -> Question | None:
    """The question that waits for an answer. None in a pause, a swap, a review or the menu."""
    return table.game.shown.question if table.phase in (Phase.PLAYING, Phase.BUILDING) else None


def is_helping(game: Game, question: Question) -> bool:
    """Whether the question was passed to a seat that has another role."""
    return question.turn is None and game.seat != game.seat_of(question.role)


def whose_turn(game: Game, question: Question) -> Text:
    own, passed = _("Seat {seat}, the {role}"), _("Seat {seat}, help the {role}")
    role = words_of(game.lesson).role(question.role).name
    return (passed if is_helping(game, question) else own).filled(seat=str(game.seat), role=role)


def roles_at(table: Table, seat: int) -> Text:
    """The names of a seat's roles. While something is built, all seats share one role."""
    game, question = table.game, asked_now(table)
    dealt = [role for role in game.lesson.activity.roles if game.seat_of(role) == seat]
    roles = [question.role] if question and question.turn is not None else dealt
    roles = roles or [*game.lesson.activity.roles][:1]  # with one role, every seat has it
    return listed(words_of(game.lesson).role(role).name for role in roles)


def label(game: Game, choice: str) -> Text:
    """The label of one of the current question's choices."""
    assert game.shown.question
    return words_of(game.lesson).label(game.lesson.setup, game.shown.question, choice)


def summary(game: Game) -> Text:
    return words_of(game.lesson).summary(game.shown.state)


def trace_so_far(game: Game, most: int) -> tuple[list[Text], list[list[Text]]]:
    """Column headings, and a row for each of the latest steps, as the trio answered them."""
    judged = takewhile(lambda answer: answer[0].right is not None, game.answers())
    steps = islice(groupby(judged, key=lambda answer: answer[0].step), most)
    latest_first = [answer for _step, answers in steps for answer in answers]
    return words_of(game.lesson).trace(game.lesson.setup, latest_first[::-1])
