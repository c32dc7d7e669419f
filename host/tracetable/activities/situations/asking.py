"""A table that is waiting for an answer."""

from dataclasses import replace
from typing import NamedTuple

from tracetable.activities import prompts
from tracetable.activities.common.words import pupil_text
from tracetable.activities.folders import presentation_of
from tracetable.activities.situations.forms import Caption, Prompt
from tracetable.activities.situations.news import all_the_news, how_to_lay, not_the_card
from tracetable.language.messages import Series, Text, _, sentences
from tracetable.table.ignored import choices_of
from tracetable.table.table import Table
from tracetable_engine.activity import Question
from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson

TO_AGREE = _("If you agree, pick that. If not, pick what it should be.")
TO_CHOOSE = _("Choose: ◀ ▶  Then: ●")
PUT_IT_RIGHT = _("You found the step! What should it be?")


class Asking(NamedTuple):
    """A question stands, for the seat in turn."""

    table: Table
    question: Question

    def prompt(self) -> Prompt:
        game, question = self.table.game, self.question
        words, state = prompts.words_of(game.lesson), game.shown.state
        asked = sentences(map(words.asking, prompts.questions_in_one_press(game)))
        if question.right is None:
            told = words.shortfall(state) or [prompts.story(game.lesson)]
            return Prompt(asked, sentences([*told, words.aside(state, question)]))
        if claims := prompts.claims(game):
            how = _("Are they right? Say so, then press.") if game.mode is Mode.STEP else TO_AGREE
            return Prompt(asked, sentences([claims, how if question.claim else PUT_IT_RIGHT]))
        unchecked = _("Say it and write it first. Then press.") if game.mode is Mode.STEP else ""
        aside = words.aside(state, question)
        return Prompt(asked, words.to_write(state, question) or unchecked or aside)

    def caption(self) -> Caption:
        table, question = self
        game, lesson, misses = table.game, table.game.lesson, table.sitting.misses
        words, seat = prompts.words_of(lesson), str(game.seat)
        if question.name == lesson.activity.setback:
            tries = sum(earlier.name == question.name for earlier, _answer in game.answers())
            why, more = (
                words.shortfall(game.shown.state, brief=True),
                [prompts.failed_run(game), _hint(lesson, tries)],
            )
            return Caption(
                _("Goal missed. Seat {seat} next", seat=seat), why, _foot(table), more=more
            )

        head = _("Seat {seat} {role}, step {step}") if question.right else _("Seat {seat} {role}")
        if question.is_prediction:
            head = _("Seat {seat} picks alone")
        elif prompts.is_helping(game, question):
            head = _("Seat {seat} helps, step {step}")
        asked = [words.briefly(game.shown.state, it) for it in prompts.questions_in_one_press(game)]
        caption = Caption(
            head.filled(seat=seat, role=words.role(question.role).name, step=question.number),
            asked,
            _foot(table),
            then=how_to_lay(table),
            news=prompts.latest_result(game),
            asked=asked[0],
        )
        if table.awaits_its_switch:
            caption = replace(
                caption, body=[*caption.body, prompts.claims(game)], foot=prompts.SCAN
            )
        elif question.claim and not game.choice:
            how = words.unchecked if game.mode is Mode.STEP else _("● agree   ◀ ▶ change it")
            caption = replace(caption, body=[prompts.claims(game), *caption.body], foot=how)
        elif not game.choice:
            caption = replace(caption, body=[prompts.claims(game), *caption.body])
        if game.choice and (line := prompts.line_of_theirs(game, game.choice)):
            return replace(caption, body=[line], then=_("First wrong one? ●"))
        if game.choice:
            sketch = presentation_of(lesson).tabletop.sketch(lesson.setup, question, game.choice)
            caption = replace(caption, sketch=sketch, then=_("Then press ●"))
        if misses:
            wrong = _("✗ Not “{choice}”.", choice=prompts.label(game, misses[-1]))
            return replace(
                caption, body=[wrong, *caption.body], more=[_hint(lesson, len(misses) - 1)]
            )
        with_the_goal = question.right is None or game.position.before is None
        missed = words.shortfall(game.shown.state, brief=True) if question.right is None else []
        more = [
            not_the_card(game),
            *missed,
            prompts.failed_run(game) if missed else "",
            words.aside(game.shown.state, question),
            *prompts.story_and_goal(lesson) * with_the_goal,
            prompts.unusual_rule(game),
            *prompts.picks_being_settled(game),
        ]
        if game.choice:
            return replace(caption, more=more)
        news = all_the_news(game, table.sitting.events)
        if missed and not news:  # such as after watching it run
            news, more = sentences(missed), [it for it in more if it not in missed]
        if news and caption.foot == TO_CHOOSE:  # which a trio knows by now, so it may give way
            caption = replace(caption, foot="", then=TO_CHOOSE)
        return replace(caption, news=news, more=more)


def _foot(table: Table) -> Text:
    game, question = table.game, table.game.shown.question
    assert question
    if choices_of(game) and not table.can_choose and not game.choice:
        return _("Others’ ● to choose") if game.lesson.task else _("Others’ ● choose a tile")
    if choices_of(game):
        chosen = game.choice and _(
            "◀\u00a0{choice}\u00a0▶", choice=prompts.label(game, game.choice)
        )
        return chosen or TO_CHOOSE
    if question.button:
        return _("Or just press ●") if game.mode is Mode.STEP else ""
    if len(question.choices) > 1:
        return prompts.words_of(game.lesson).unchecked
    return _("Press ●: {choice}", choice=prompts.label(game, question.choices[0]))


def hints_of(lesson: Lesson) -> list[Text]:
    """Return a lesson's hints. A puzzle's last hint is its goal, and any other's is the rule."""
    goal = prompts.words_of(lesson).goal(lesson.setup)
    goals = goal.parts if isinstance(goal, Series) else [goal]  # a car's at a time
    return [*pupil_text(lesson).hints, *(goals if goal else [prompts.first_rule(lesson)])]


def _hint(lesson: Lesson, tries: int) -> Text:
    hints = hints_of(lesson)
    return hints[tries % len(hints)]
