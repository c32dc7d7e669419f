"""A table between questions: paused, swapping roles, reviewing a slip, or at its end."""

from typing import NamedTuple

from tracetable.activities import prompts
from tracetable.activities.common.words import pupil_text
from tracetable.activities.laying import is_new_board
from tracetable.activities.situations.forms import Caption, Prompt
from tracetable.activities.situations.news import all_the_news, how_to_lay, not_the_card
from tracetable.language.messages import Text, _, sentences
from tracetable.table.table import Table
from tracetable_engine.activity import Question
from tracetable_engine.game import Game, Mode

CHALLENGE_IS_SET = _("The next table gets it after their lesson.")


class HandUp(NamedTuple):
    """The trio has paused, to ask for help."""

    game: Game

    def prompt(self) -> Prompt:
        how = _("Your teacher can see it. Carry on when you are ready.")
        return Prompt(_("Hand up! The table is waiting."), how)

    def caption(self) -> Caption:
        changing = prompts.words_of(self.game.lesson).changing if self.game.can_change else ""
        waiting = [_("The table is waiting.")]
        return Caption(_("Hand up!"), waiting, _("Press pause to go on"), then=changing)


class Swapping(NamedTuple):
    """The roles are moving on, and each seat presses when it is ready."""

    table: Table

    def prompt(self) -> Prompt:
        game = self.table.game
        how = _("Seat {seat}, press when you have your new card.", seat=str(game.seat))
        return Prompt(_("Time to swap role cards!"), sentences([*_handovers(game), how]))

    def caption(self) -> Caption:
        table = self.table
        game, foot = table.game, _("Seat {seat}: ● when ready", seat=str(table.game.seat))
        role = _("Your new role: {role}", role=prompts.roles_at(table, game.swapping[0]))
        giver = _seat_before(game, game.swapping[0])
        cards = _("Take over from seat {seat}.", seat=giver) if game.seats[1:] else ""
        if is_new_board(game):
            title, story = prompts.title_of(game.lesson), prompts.story_and_goal(game.lesson)
            more = [not_the_card(game), *story, prompts.level(table)]
            role = _("Swap roles!") if game.mode is Mode.THINK else role
            return Caption(_("New board!"), [title, role], foot, then=how_to_lay(table), more=more)
        return Caption(
            _("Swap roles!"), [cards, role], foot, news=all_the_news(game, table.sitting.events)
        )


class Reviewing(NamedTuple):
    """A trace went wrong, and the trio is shown its first wrong answer."""

    game: Game
    question: Question
    given: str

    def prompt(self) -> Prompt:
        game, question, given = self
        asked, said = prompts.words_of(game.lesson).asking(question), prompts.label(game, given)
        detail = [
            _("“{question}”", question=asked),
            _("You said: {choice}.", choice=said),
            _("Seat {seat}, press to try it again.", seat=str(game.seat)),
        ]
        headline = _("Something went differently. Let’s look at step {step} again.")
        return Prompt(headline.filled(step=question.number), sentences(detail))

    def caption(self) -> Caption:
        game, question, given = self
        said = prompts.label(game, given)
        return Caption(
            _("Look again at step {step}", step=question.number),
            [
                prompts.words_of(game.lesson).briefly(game.shown.state, question),
                _("You said: {choice}.", choice=said),
            ],
            _("Seat {seat}: ● to try again", seat=str(game.seat)),
        )


class Ended(NamedTuple):
    """The game is over."""

    table: Table

    def prompt(self) -> Prompt:
        table = self.table
        words, following = prompts.words_of(table.game.lesson), table.next_lesson
        onward = following and _("Next comes: {title}", title=pupil_text(following).title)
        if table.awaits_next:
            onward = _("The table is checking the next puzzle. Please wait.")
        detail = [
            words.why_it_ended(table.game.shown.state),
            CHALLENGE_IS_SET if table.has_set_a_challenge else prompts.last_level_note(table),
            onward or words.closing(table.game.setup),
        ]
        usual = _("You did it!") if prompts.is_cheered(table) else words.ended
        return Prompt(_who_found_it(table.game) or usual, sentences(detail))

    def caption(self) -> Caption:
        table = self.table
        words, following = prompts.words_of(table.game.lesson), table.next_lesson
        usual = _("You did it!") if prompts.is_cheered(table) else _("The end")
        head = _who_found_it(table.game) or usual
        result, closing = words.result(table.game.shown.state), words.closing(table.game.setup)
        result = CHALLENGE_IS_SET if table.has_set_a_challenge else result
        if table.awaits_next:
            return Caption(head, [result], _("Checking next puzzle…"), more=[closing])
        may_pass = table.can_choose and table.offers_another
        other_way = _("Pass: try another way") if table.can_choose and table.game.can_change else ""
        if table.can_choose and table.may_set_a_challenge:
            other_way = _("Pass: challenge the next table")
        tidying = words.tidying(table.game.shown.state)
        if not following:
            body = [result, tidying, prompts.last_level_note(table)]
            foot = _("Pass: another like this") if may_pass else other_way
            return Caption(head, body, foot, more=[closing])
        onward = _("The board changes to: {title}", title=pupil_text(following).title)
        foot = _("Press ● to go on, or pass for another") if may_pass else _("Press ● to go on")
        return Caption(head, [result, onward], foot, more=[tidying, other_way, closing])


def _who_found_it(game: Game) -> Text:
    if game.found is None:
        return ""
    shown = _("The trace showed you.") if game.mode is Mode.THINK else _("The table showed you.")
    return _("You caught it!") if game.found else shown


def _seat_before(game: Game, seat: int) -> int:
    """The seat whose roles this seat takes at a swap."""
    return game.seats[game.seats.index(seat) - 1]


def _handovers(game: Game) -> list[Text]:
    roles, words = game.lesson.activity.roles, prompts.words_of(game.lesson)
    if len(game.seats) == 1 or len(roles) == 1:
        return []
    gives = _("Seat {giver}, give “{role}” to seat {taker}.")
    takers = {role: game.seat_of(role) for role in roles}
    return [
        gives.filled(giver=giver, role=words.role(role).name, taker=taker)
        for giver in game.seats
        for role, taker in takers.items()
        if _seat_before(game, taker) == giver
    ]
