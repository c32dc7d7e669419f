"""What the voice says: the caption, uncut, and what the lights tell those who can see them."""

from tracetable.activities import aloud, prompts
from tracetable.activities.situations import caption_of, with_a_hint
from tracetable.activities.situations.news import latest_news, reason
from tracetable.language.messages import Text
from tracetable.language.speech import Passage
from tracetable.table.table import Change, Table
from tracetable_engine.events import Happening


def only_moves_the_choice(change: Change) -> bool:
    return change.scanned or {event.kind for event in change.events} == {Happening.CHOOSE}


def after(change: Change, table: Table) -> list[Passage]:
    """Return what to say after a change.

    A reply is in the language of the pupil who pressed, and a question in the next pupil's.
    """
    if only_moves_the_choice(change):
        return [choice(table)]
    if change.ignored:
        why = Passage(table.language_of_reply, [reason(change.ignored, table)])
        return [why, standing(table)]
    if change.events and (answer := aloud.latest_answer(table)):
        news = latest_news(table.game, table.sitting.events)
        taken = [aloud.praise(table, answer), news, *aloud.interlude(table)]
        return [Passage(table.language_of(answer.seat), taken), standing(table)]
    return [standing(table, caption_of(table).news)]


def choice(table: Table) -> Passage:
    game = table.game
    said = prompts.label_in_full(game, game.choice) if game.choice else prompts.SCAN
    return Passage(table.language, [said])


def standing(table: Table, news: Text = "") -> Passage:
    caption, question, game = caption_of(table), prompts.asked_now(table), table.game
    head, body, foot = caption.head, [aloud.facts(table), *caption.body], caption.foot
    if question and table.laying is None:
        if table.sitting.misses:  # that it was not taken comes before all else
            news, body = caption.body[0], [body[0], *caption.body[1:]]
        if game.choice:  # without the arrows that the caption draws round it
            foot = prompts.label(game, game.choice)
    said = [news, head, *body, foot, caption.then, *caption.more, *aloud.layout(table)]
    return Passage(table.language, said)


def hints(table: Table) -> list[Passage]:
    """Return each hint that the caption offers to a trio that has thought for long, once."""
    caption, found = caption_of(table), list[Passage]()
    while (hinting := with_a_hint(caption, table, len(found))) is not caption:
        if (hint := Passage(table.language, hinting.more)) in found:
            break
        found.append(hint)
    return found
