"""What a table says to its pupils now: the question, whose turn it is, and the trace so far."""

from itertools import groupby, islice, takewhile
from typing import Any, NamedTuple

from tracetable.activities.common.words import Words, pupil_text
from tracetable.activities.common.words import title_of as title_of
from tracetable.activities.folders import presentation_of
from tracetable.language.messages import Series, Text, _, listed, sentences
from tracetable.table.table import Table
from tracetable_engine.activity import Question
from tracetable_engine.game import Game, Mode, Phase, Position, continues_a_part, new_game
from tracetable_engine.lesson import Lesson

WRONG = _("Not that one. Have another look together.")
# Translators: for a pupil with one switch. The table then shows the choices one by one.
SCAN = _("Press ● for the choices")


class Prompt(NamedTuple):
    headline: Text
    detail: Text = ""

    @property
    def lines(self) -> tuple[Text, ...]:
        """The detail, for a view with room to set its sentences apart."""
        return self.detail.parts if isinstance(self.detail, Series) else (self.detail,)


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
            return Prompt(_("Time to swap role cards!"), sentences([*_handovers(game), how]))
        case Phase.REVIEW if question and slip:
            return _review(game, question, str(slip.given))
    return _question(game, question) if question else _ending(table)


def seat_before(game: Game, seat: int) -> int:
    """The seat whose roles this seat takes at a swap."""
    return game.seats[game.seats.index(seat) - 1]


def _handovers(game: Game) -> list[Text]:
    roles, words = game.lesson.activity.roles, words_of(game.lesson)
    if len(game.seats) == 1 or len(roles) == 1:
        return []
    gives = _("Seat {giver}, give “{role}” to seat {taker}.")
    takers = {role: game.seat_of(role) for role in roles}
    return [
        gives.filled(giver=giver, role=words.role(role).name, taker=taker)
        for giver in game.seats
        for role, taker in takers.items()
        if seat_before(game, taker) == giver
    ]


def _review(game: Game, question: Question, given: str) -> Prompt:
    asked, said = words_of(game.lesson).asking(question), label(game, given)
    detail = [
        _("“{question}”", question=asked),
        _("You said: {choice}.", choice=said),
        _("Seat {seat}, press to try it again.", seat=str(game.seat)),
    ]
    headline = _("Something went differently. Let’s look at step {step} again.")
    return Prompt(headline.filled(step=question.number), sentences(detail))


def _question(game: Game, question: Question) -> Prompt:
    words, state = words_of(game.lesson), game.shown.state
    asked = sentences(map(words.asking, questions_in_one_press(game)))
    if question.right is None:
        return Prompt(asked, sentences(words.shortfall(state) or [story(game.lesson)]))
    if question.claim:
        step, tap = _("Are they right? Say so, then press."), _("Tap that, or what it should be.")
        return Prompt(asked, sentences([claims(game), step if game.mode is Mode.STEP else tap]))
    unchecked = _("Say it and write it first. Then press.") if game.mode is Mode.STEP else ""
    return Prompt(asked, words.to_write(state, question) or unchecked)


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


def _ending(table: Table) -> Prompt:
    words, following = words_of(table.game.lesson), table.next_lesson
    onward = following and _("Next comes: {title}.", title=pupil_text(following).title)
    if table.awaits_next:
        onward = _("The table is checking the next puzzle. Please wait.")
    detail = [
        words.why_it_ended(table.game.shown.state),
        last_level_note(table),
        onward or words.closing,
    ]
    return Prompt(_("You did it!") if is_cheered(table) else words.ended, sentences(detail))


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
