"""What the caption says of a table as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracetable.activities import prompts
from tracetable.activities.common.menu_words import menu_line
from tracetable.activities.common.pictures import Sketch
from tracetable.activities.common.tabletop import Piece
from tracetable.activities.common.words import pupil_text
from tracetable.activities.folders import presentation_of
from tracetable.activities.laying import is_new_board, laid_so_far, laying_steps
from tracetable.device.buttons import is_yet_to_lay
from tracetable.device.caption.news import latest_news, reason
from tracetable.language.language import Language
from tracetable.language.messages import Series, Text, _, listed
from tracetable.table.ignored import Ignored, choices_of
from tracetable.table.menu import WITH_VALUES, Menu
from tracetable.table.table import Table
from tracetable_engine.activity import Question
from tracetable_engine.game import Game, Mode, Phase
from tracetable_engine.lesson import Lesson


@dataclass(frozen=True)
class Caption:
    head: Text
    body: Sequence[Text] = ()  # always shown, on a later page if need be
    foot: Text = ""  # what to press
    sketch: Sketch | None = None  # beside the foot
    then: Text = ""  # below the foot, where there is room
    news: Text = ""  # above the body, where there is room
    more: Sequence[Text] = ()  # on a later page, where there is room
    reply: Text = ""  # why a press was ignored, above all the rest
    reply_in: Language | None = None  # the presser's


def caption_of(table: Table, ignored: Ignored | None = None) -> Caption:
    caption = _standing(table)
    if ignored:
        reply, language = reason(ignored, table), table.language_of_reply
        return replace(caption, reply=reply, reply_in=language, news="", more=())
    return caption


def with_a_hint(caption: Caption, table: Table, turn: int) -> Caption:
    """Return the caption with a hint, for a trio that has thought for long.

    The hints and the goal take turns.
    """
    if not prompts.asked_now(table) or table.laying is not None:
        return caption
    lesson = table.game.lesson
    said = [*_hints(lesson), prompts.story(lesson)]
    return replace(caption, more=[said[turn % len(said)]])


def interlude_caption(lesson: Lesson, state: object) -> Caption:
    headline, detail = prompts.words_of(lesson).interlude(state)
    return Caption(headline, [detail], _("No need to press"))


def _standing(table: Table) -> Caption:
    game, question = table.game, table.game.shown.question
    if table.menu:
        return _menu(table.menu)
    if laid := laid_so_far(table):
        return _guide(laid[-1], len(laid), len(laying_steps(game)))
    if table.held:
        return Caption(_("Paused"), [prompts.prompt(table).headline])
    if game.paused:
        changing = prompts.words_of(game.lesson).changing if game.can_change else ""
        waiting = [_("The table is waiting.")]
        return Caption(_("Hand up!"), waiting, _("Press pause to go on"), then=changing)
    if game.swapping:
        return _swap(table)
    if question is None:
        return _ending(table)
    return _review(game, question) if game.phase is Phase.REVIEW else _asking(table, question)


def _asking(table: Table, question: Question) -> Caption:
    game, lesson, misses = table.game, table.game.lesson, table.sitting.misses
    words, seat = prompts.words_of(lesson), str(game.seat)
    if question.name == lesson.activity.setback:
        tries = sum(earlier.name == question.name for earlier, _answer in game.answers())
        why, more = words.shortfall(game.shown.state, brief=True), [_hint(lesson, tries)]
        return Caption(_("Seat {seat}: goal missed", seat=seat), why, _foot(table), more=more)

    head = _("Seat {seat} {role}, step {step}") if question.right else _("Seat {seat} {role}")
    if prompts.is_helping(game, question):
        head = _("Seat {seat} helps, step {step}")
    caption = Caption(
        head.filled(seat=seat, role=words.role(question.role).name, step=question.number),
        [words.briefly(game.shown.state, asked) for asked in prompts.questions_in_one_press(game)],
        _foot(table),
    )
    if table.awaits_its_switch:
        caption = replace(caption, body=[*caption.body, prompts.claims(game)], foot=prompts.SCAN)
    elif question.claim and not game.choice:
        how = words.unchecked if game.mode is Mode.STEP else _("● agree   ◀ ▶ change it")
        caption = replace(caption, foot=prompts.claims(game), then=how)
    if game.choice:
        sketch = presentation_of(lesson).tabletop.sketch(lesson.setup, question, game.choice)
        caption = replace(caption, sketch=sketch, then=_("Then press ●"))
    if misses:
        wrong = _("✗ Not {choice}.", choice=prompts.label(game, misses[-1]))
        return replace(caption, body=[wrong, *caption.body], more=[_hint(lesson, len(misses) - 1)])
    with_the_goal = question.right is None or game.position.before is None
    missed = words.shortfall(game.shown.state, brief=True) if question.right is None else []
    more = [_not_the_card(game), *missed, *prompts.story_and_goal(lesson) * with_the_goal]
    news = latest_news(game, table.sitting.events) or _lay(table)
    return replace(caption, news="" if game.choice else news, more=more)


def _foot(table: Table) -> Text:
    game, question = table.game, table.game.shown.question
    assert question
    if choices_of(game) and not table.can_choose and not game.choice:
        return _("Others’ ● to choose") if game.lesson.task else _("Others’ ● choose a tile")
    if choices_of(game):
        chosen = game.choice and _(
            "◀\u00a0{choice}\u00a0▶", choice=prompts.label(game, game.choice)
        )
        return chosen or _("Choose: ◀ ▶  Then: ●")
    if question.button:
        return _("Or just press ●") if game.mode is Mode.STEP else ""
    if len(question.choices) > 1:
        return prompts.words_of(game.lesson).unchecked
    return _("Press ●: {choice}", choice=prompts.label(game, question.choices[0]))


def _hints(lesson: Lesson) -> list[Text]:
    """Return a lesson's hints. A puzzle's last hint is its goal, and any other's is the rule."""
    goal = prompts.words_of(lesson).goal(lesson.setup)
    goals = goal.parts if isinstance(goal, Series) else [goal]  # a car's at a time
    return [*pupil_text(lesson).hints, *(goals if goal else [prompts.first_rule(lesson)])]


def _hint(lesson: Lesson, tries: int) -> Text:
    hints = _hints(lesson)
    return hints[tries % len(hints)]


def _lay(table: Table) -> Text:
    return _("Back: how to lay it out.") if table.can_choose and is_yet_to_lay(table) else ""


def _not_the_card(game: Game) -> Text:
    """Return a warning, at a variant's start, that the printed level card shows another board."""
    if game.position.before or not (number := game.lesson.variant):
        return ""
    return _("Variant {number}: go by the lights, not the lesson’s card.", number=str(number))


def _review(game: Game, question: Question) -> Caption:
    assert game.position.slip
    said = prompts.label(game, str(game.position.slip.given))
    return Caption(
        _("Look again at step {step}", step=question.number),
        [
            prompts.words_of(game.lesson).briefly(game.shown.state, question),
            _("You said: {choice}.", choice=said),
        ],
        _("Seat {seat}: ● to try again", seat=str(game.seat)),
    )


def _swap(table: Table) -> Caption:
    game, foot = table.game, _("Seat {seat}: ● when ready", seat=str(table.game.seat))
    role = _("Your new role: {role}", role=prompts.roles_at(table, game.swapping[0]))
    giver = prompts.seat_before(game, game.swapping[0])
    cards = _("Take over from seat {seat}.", seat=giver) if game.seats[1:] else ""
    if is_new_board(game):
        title, story = prompts.title_of(game.lesson), prompts.story_and_goal(game.lesson)
        more = [_not_the_card(game), *story, prompts.level(table)]
        return Caption(_("New board!"), [title, role], foot, news=_lay(table), more=more)
    return Caption(
        _("Swap roles!"), [cards, role], foot, news=latest_news(game, table.sitting.events)
    )


def _ending(table: Table) -> Caption:
    words, following = prompts.words_of(table.game.lesson), table.next_lesson
    head = _("You did it!") if prompts.is_cheered(table) else _("The end")
    result = words.result(table.game.shown.state)
    if table.awaits_next:
        return Caption(head, [result], _("Checking next puzzle…"), more=[words.closing])
    may_pass = table.can_choose and table.offers_another
    if not following:
        body = [result, prompts.last_level_note(table), words.tidying]
        return Caption(
            head, body, _("Pass: another like this") if may_pass else "", more=[words.closing]
        )
    onward = _("The board changes to: {title}", title=pupil_text(following).title)
    foot = _("Press ● to go on, or pass for another") if may_pass else _("Press ● to go on")
    return Caption(head, [result, onward], foot, more=[words.closing])


def _menu(menu: Menu) -> Caption:
    how = _("Seat 2 ● back, 3 ● on") if menu.item in WITH_VALUES else _("Seat 1 ●: next item")
    return Caption(
        _("Teacher’s menu"), [menu_line(menu, menu.item), how], _("Teacher’s button: do it")
    )


def _guide(step: list[Piece], number: int, steps: int) -> Caption:
    lit = len(step) > 3 and all(piece.is_on_the_grid for piece in step)
    places = listed(piece.place for piece in step)
    where = _("Lay on the lights:") if lit else _("Lay on {cells}:", cells=places)
    return Caption(
        _("Lay out: {number} of {goes}", number=number, goes=steps),
        [where, step[0].name],
        _("● next"),
        step[0].sketch,
    )
