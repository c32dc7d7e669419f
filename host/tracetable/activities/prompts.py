"""Phrases about a game that several views share: its rule, whose turn it is, the trace so far."""

from itertools import dropwhile, groupby, islice, takewhile
from typing import Any

from tracetable.activities.common.words import Row, Words, pupil_text
from tracetable.activities.common.words import title_of as title_of
from tracetable.activities.folders import presentation_of
from tracetable.language.messages import Message, Series, Text, _, listed, sentences
from tracetable.table.table import Table
from tracetable_engine.activity import LINE, Question
from tracetable_engine.game import Game, Mode, Phase, new_game
from tracetable_engine.interlude import Showing, stills_before
from tracetable_engine.lesson import Lesson
from tracetable_engine.position import Position, continues_a_part
from tracetable_engine.think import Prediction

PICKED = _("Seat {seat}: {choice}.")
WRONG = _("Not that one. Have another look together.")
TALK = _("Talk: why was that?")
# Translators: for a pupil with one switch. The table then shows the choices one by one.
SCAN = _("Press ● for the choices")
MOST_IN_A_FEW_WORDS = 12  # steps


def words_of(lesson: Lesson) -> Words[Any, Any]:
    return presentation_of(lesson).words


def rule(game: Game) -> Text:
    return words_of(game.lesson).rule_for(game.setup)


def unusual_rule(game: Game) -> Text:
    """The rule, if it is not the one that pupils know. It must then stay in view."""
    return rule(game) if rule(game) != words_of(game.lesson).rule else ""


def first_rule(lesson: Lesson) -> Text:
    """The rule that the trio starts with. In Make, the teacher's example may have another."""
    return rule(new_game(lesson, Mode.PREDICT))


def first_setup(lesson: Lesson) -> Any:
    """The program that the trio starts with. Only this one may be printed for pupils."""
    return new_game(lesson, Mode.PREDICT).setup


def claims(game: Game) -> Text:
    """In Find, the other team's answers to what is being asked, where the trio is told them."""
    words, setup = words_of(game.lesson), game.lesson.setup
    said = listed(
        words.label(setup, asked, theirs)
        for asked in questions_in_one_press(game)
        if (theirs := asked.claim or asked.about.get("theirs"))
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
    if found.is_extra:
        return _("Extra level")
    which, last = _("Level {number} of {of}"), _("Level {number}, the last")
    return (last if found.is_last else which).filled(number=found.number, of=found.of)


def last_level_note(table: Table) -> Text:
    found = table.level
    return (
        _("That was the last level.") if found and not (table.next_name or table.challenge) else ""
    )


def progress(table: Table) -> Text:
    """The level and the step, each with how many there are where that gives nothing away."""
    game, question = table.game, table.game.shown.question
    said = [level(table)]
    if question and question.right and not game.swapping:
        said.append(words_of(game.lesson).progress(game.shown.state, question))
    return Series(tuple(filter(None, said)), " · ")


def lacks_its_caption(table: Table) -> bool:
    """Whether this table has no caption, and its lesson cannot be played without one."""
    return not table.has_a_caption and presentation_of(table.game.lesson).tabletop.needs_the_caption


def is_cheered(table: Table) -> bool:
    game = table.game
    return table.phase is Phase.DONE and game.picture.cheer


def story(lesson: Lesson) -> Text:
    """The lesson's story, or its goal if it has no story."""
    return pupil_text(lesson).story or words_of(lesson).goal(lesson.setup)


def story_and_goal(lesson: Lesson) -> list[Text]:
    return [
        text for text in (pupil_text(lesson).story, words_of(lesson).goal(lesson.setup)) if text
    ]


def story_and_goals(lesson: Lesson) -> list[Text]:
    """The story, and then each goal by itself."""
    goal = words_of(lesson).goal(lesson.setup)
    goals = goal.parts if isinstance(goal, Series) else [goal]
    return [*filter(None, [pupil_text(lesson).story, *goals])]


def what_to_build(game: Game) -> list[Text]:
    """What the question leaves unsaid, and then the story and the goals."""
    words, question = words_of(game.lesson), game.shown.question
    aside = words.aside(game.shown.state, question) if question else ""
    return [*filter(None, [aside]), *story_and_goals(game.lesson)]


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


def label_in_full(game: Game, choice: str) -> Text:
    """A choice's label, with all that its picture shows, or its line of another team's trace."""
    assert game.shown.question
    shown = words_of(game.lesson).icon_in_words(game.shown.question, choice)
    return sentences([label(game, choice), shown, line_of_theirs(game, choice)])


def picks(lesson: Lesson, prediction: Prediction, picked: Message = PICKED) -> list[Text]:
    """What each seat picked, with no verdict."""
    words = words_of(lesson)
    return [
        picked.filled(seat=seat, choice=words.label(lesson.setup, prediction.question, choice))
        for seat, choice in sorted(prediction.picks.items())
    ]


def picks_being_settled(game: Game) -> list[Text]:
    """The picks of the round that the trio is tracing, which stand under another question."""
    question, prediction = game.shown.question, game.predictions
    is_tracing = question and question.right and not game.picking
    predicted = _("Seat {seat} predicted {choice}.")
    return picks(game.lesson, prediction, predicted) if prediction and is_tracing else []


def latest_result(game: Game) -> Text:
    """How the round before came out, until the trio has answered the question that follows it."""
    lesson, position, words = game.lesson, game.shown, words_of(game.lesson)
    if not (position.question and position.question.right):
        return ""  # the end, or a goal that was missed, has words of its own
    while position.before and _is_between_picks(position):
        position = position.before
    stills = stills_before(position, lesson)
    if not stills or stills[-1].showing not in (Showing.RESULT, Showing.UNASKED):
        return ""
    _showing, state, prediction = stills[-1]
    if not prediction:
        return words.to_note(state) or words.interlude(state)[1]
    result = words.label(lesson.setup, prediction.question, str(prediction.question.right))
    noted = words.to_note(state) or _("Last result: {choice}.", choice=result)
    # A swap waits for every seat, so that is when there is time to talk.
    return sentences([noted, TALK]) if game.swapping and not prediction.was_foreseen else noted


def _is_between_picks(position: Position) -> bool:
    """Whether some seats have predicted this round, and others have yet to."""
    return bool(position.answered and position.answered.is_prediction and not position.revealed)


def summary(game: Game) -> Text:
    return words_of(game.lesson).summary(game.shown.state)


def their_rows(game: Game) -> list[Row]:
    """The other team's whole trace, in the mode that shows it."""
    lesson = game.lesson
    answers = lesson.their_answers if game.mode is Mode.THINK else []
    return words_of(lesson).rows(lesson.setup, answers, by_number=True)


def line_of_theirs(game: Game, choice: str) -> Text:
    """What a line of the other team's trace says, if that is what this choice is."""
    if not (game.picking and game.picking.question.name == LINE):
        return ""
    row = next(row for row in their_rows(game) if row["step"] == choice)
    return words_of(game.lesson).in_a_line(row)


def line_reached(game: Game) -> str:
    """The number of the line that is being asked about, or was last."""
    question = game.shown.question or game.shown.answered
    return str(question.number) if question else ""


def trace_in_view(game: Game, most: int) -> tuple[list[Text], list[list[Text]]]:
    """Column headings and rows: the other team's trace if it is shown, and otherwise the trio's.

    A trio that traces to find the slip sees each of their lines once it has worked that one out.
    """
    if not (theirs := their_rows(game)):
        return trace_so_far(game, most)
    question, picked = game.shown.question, game.predictions
    if question and picked and not picked.was_foreseen:
        theirs = [row for row in theirs if int(str(row["step"])) < question.number]
    return words_of(game.lesson).tabulated(theirs)


def trace_so_far(game: Game, most: int) -> tuple[list[Text], list[list[Text]]]:
    """Column headings, and a row for each of the latest steps, as they were answered."""
    return words_of(game.lesson).trace(game.lesson.setup, _latest_run(game, most))


def failed_run(game: Game) -> Text:
    """The run that missed its goal, in a few words, while the trio chooses what to change."""
    words, answers = words_of(game.lesson), _latest_run(game, MOST_IN_A_FEW_WORDS)
    told = (row.get(words.telling_column, "") for row in words.rows(game.lesson.setup, answers))
    run = listed(value for value, _same in groupby(filter(None, told)))
    return run and _("Last steps: {steps}.", steps=run)


def _latest_run(game: Game, most: int) -> list[tuple[Question, str]]:
    """The answers of its latest steps. A run that failed stays until the next one is begun."""
    answers, rounds = game.answers(), game.lesson.activity.rounds
    if game.stage is Phase.BUILDING:
        answers = dropwhile(lambda answer: answer[0].right is None, answers)
        if rounds and not rounds.make_one_run:
            answers = next(groupby(answers, key=lambda answer: answer[0].leg), (0, answers))[1]
    judged = takewhile(lambda answer: answer[0].right is not None, answers)
    steps = islice(groupby(judged, key=lambda answer: answer[0].step), most)
    return [answer for _step, answers in steps for answer in answers][::-1]
