"""How an activity lies on a real table: its question card, and its pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple

from tracetable.activities.common.part import Part
from tracetable.activities.common.pieces import Face, Piece
from tracetable.activities.common.sketch import Sketch
from tracetable.language.messages import Text, _
from tracetable_engine.activity import Question, Setup, State
from tracetable_engine.board import SIDE
from tracetable_engine.lesson import Lesson

SWAP, DONE = "(swap)", "(done)"  # no question's name
FINISHED = _("Finished!")


class Label(NamedTuple):
    """What the card says over one lamp."""

    text: Text
    icon: Part | None = None
    names: tuple[str, ...] = ()  # the questions that light it


@dataclass(frozen=True)
class Card:
    asks: Sequence[Label]
    choices: Sequence[Label | None] = ()
    ending: Text = FINISHED

    @property
    def questions(self) -> list[Label | None]:
        """The last lamps, where they are free, name a swap and the end."""
        last = [Label(_("Swap roles"), names=(SWAP,)), Label(self.ending, names=(DONE,))]
        padded = [*self.asks, *[None] * SIDE][:SIDE]
        return [*padded[:-2], padded[-2] or last[0], padded[-1] or last[1]]

    @cached_property
    def lamps(self) -> dict[str, int]:
        """Each question's place along the strip."""
        return {name: n for n, it in enumerate(self.questions) if it for name in it.names}


class Tabletop(Generic[Setup, State]):
    """An activity overrides these. Until it does, it has no pieces, and a card of bare names."""

    changing_card: Card | None = None  # laid on top while the trio changes its program

    def card_in_use(self, lesson: Lesson, *, changing: bool) -> Card:
        return (changing and self.changing_card) or self.card(lesson)

    def card(self, lesson: Lesson) -> Card:
        activity = lesson.traced
        names = [tuple(q for q, at in activity.questions.items() if at == n) for n in range(SIDE)]
        choices = activity.picture(activity.start(lesson.setup)).card
        asks = [Label(" / ".join(its), names=its) for its in names if its]
        return Card(asks, [Label(choice) for choice in choices])

    def pieces(self, state: State) -> list[Piece]:
        """Where they lie when the trio has kept up with the lights, the lowest first."""
        return []

    def spares(self, setup: Setup) -> list[Face]:
        """What may be put on the board later."""
        return []

    def lights(self, setup: Setup) -> list[tuple[Sequence[str], Text]]:
        """For the level card: marks and tokens' colours that are the activity's own, explained."""
        return []

    def tip(self, setup: Setup) -> Text:
        """For the level card: what the buttons can do in this lesson and not in all."""
        return ""

    def stock(self) -> list[Face]:
        """What the box needs for lessons that teachers write, beside the built-in lessons' own."""
        return []

    def sketch(self, setup: Setup, question: Question, choice: str) -> Sketch | None:
        """A choice, drawn for the caption."""
        return None
