"""Puts a table's state into words, for pages, terminals, the caption and the voice alike.

`situation_of` decides which state it is. Each state has its full and its brief words side by side.
"""

from dataclasses import replace

from tracetable.activities import prompts
from tracetable.activities.laying import laid_so_far, laying_steps
from tracetable.activities.situations.asking import Asking, hints_of
from tracetable.activities.situations.between import Ended, HandUp, Reviewing, Swapping
from tracetable.activities.situations.forms import Caption, Prompt, Situation
from tracetable.activities.situations.interlude import Lingering
from tracetable.activities.situations.news import reason
from tracetable.activities.situations.overlaid import Held, InTheMenu, Laying
from tracetable.table.ignored import Ignored
from tracetable.table.table import Table
from tracetable_engine.game import Phase
from tracetable_engine.interlude import Still
from tracetable_engine.lesson import Lesson


def situation_of(table: Table) -> Situation:
    situation, laid = _by_phase(table), laid_so_far(table)
    return Laying(situation, laid[-1], len(laid), len(laying_steps(table))) if laid else situation


def _by_phase(table: Table) -> Situation:
    game, question, slip = table.game, table.game.shown.question, table.game.position.slip
    match table.phase:
        case Phase.MENU if table.menu:
            return InTheMenu(table.menu)
        case Phase.PAUSED:
            return Held() if table.held else HandUp(game)
        case Phase.SWAP:
            return Swapping(table)
        case Phase.REVIEW if question and slip:
            return Reviewing(game, question, str(slip.given))
    return Asking(table, question) if question else Ended(table)


def prompt_of(table: Table) -> Prompt:
    return situation_of(table).prompt()


def caption_of(table: Table, ignored: Ignored | None = None) -> Caption:
    caption = replace(situation_of(table).caption(), sketch_in=table.class_language)
    return with_a_reply(caption, table, ignored) if ignored else caption


def with_a_reply(caption: Caption, table: Table, ignored: Ignored) -> Caption:
    """Return the caption with the reason why a press did nothing."""
    reply, language = reason(ignored, table), table.language_of_reply
    return replace(caption, reply=reply, reply_in=language, news="", more=())


def with_a_hint(caption: Caption, table: Table, turn: int) -> Caption:
    """Return the caption with a hint, for a trio that has thought for long.

    The hints and the goal take turns.
    """
    if not prompts.asked_now(table) or table.laying is not None:
        return caption
    lesson = table.game.lesson
    said = [*hints_of(lesson), prompts.story(lesson)]
    return replace(caption, more=[said[turn % len(said)]])


def interlude_caption(lesson: Lesson, still: Still) -> Caption:
    return Lingering(lesson, still).caption()


def interlude_prompt(lesson: Lesson, still: Still) -> Prompt:
    return Lingering(lesson, still).prompt()
