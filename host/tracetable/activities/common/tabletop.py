"""How an activity lies on a real table: its question card, and its pieces."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple

from tracetable.activities.common.part import Part
from tracetable.activities.common.pieces import Face, Piece
from tracetable.activities.common.sketch import Sketch
from tracetable.language.messages import Text, _
from tracetable_engine.activity import Question, Setup, State
from tracetable_engine.board import SIDE, Cell
from tracetable_engine.lesson import Lesson

SWAP, DONE = "(swap)", "(done)"  # no question's name
FINISHED = _("Finished!")
# One changing card serves every activity. Each of Make's own questions lights one of these.
WHERE, TO_WHAT = _("Where? Pick a light"), _("To what? See the list")
WHICH_NUMBER, LEADS_TO = _("Which number?"), _("Arrow leads to?")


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


class Entry(NamedTuple):
    """A line of the list card: something to change, and what it can be changed to."""

    name: Text
    options: Sequence[Label | None] = ()  # by their numbers
    how: Text = ""


class Sign(Enum):
    """It fills the grid for a moment."""

    GUESS = auto()
    MISSED = auto()
    ENDLESS = auto()


class Notice(NamedTuple):
    """What the lights add to the board while a program is being changed."""

    lay: Sequence[Cell] = ()
    lift: Sequence[Cell] = ()
    asked: Cell | None = None
    missed: Sequence[Cell] = ()  # where a goal that was missed lies
    sign: Sign | None = None


class Tabletop(Generic[Setup, State]):
    """An activity overrides these. Until it does, it has no pieces, and a card of bare names."""

    changing_card: Card | None = None  # laid on top while the trio changes its program
    making: ClassVar[Mapping[str, Text]] = {}  # the label on that card of each of Make's questions
    changing_rule: Text = ""  # for the level card, if the rule itself may be changed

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

    def first_pieces(self, lesson: Lesson) -> list[Piece]:
        return self.pieces(lesson.activity.start(lesson.setup))

    def fixed(self, lesson: Lesson) -> list[Piece]:
        """Those that stay where they are, whatever the trio does."""
        return [piece for piece in self.first_pieces(lesson) if not piece.loose]

    def needs(self, lesson: Lesson) -> Counter[Face]:
        """Of each piece, the most that can be out at once."""
        return Counter(piece.face for piece in self.first_pieces(lesson))

    def spares(self, setup: Setup) -> list[Face]:
        """What may be put on the board later."""
        return []

    def lights(self, setup: Setup) -> list[tuple[Sequence[str], Text]]:
        """For the level card: marks and tokens' colours that are the activity's own, explained."""
        return []

    def rule(self, usual: Text) -> Text:
        """For the level card."""
        return usual

    def tip(self, setup: Setup) -> Text:
        """For the level card: what the buttons can do in this lesson and not in all."""
        return ""

    def stock(self) -> list[Face]:
        """What the box needs for lessons that teachers write, beside the built-in lessons' own."""
        return []

    def sketch(self, setup: Setup, question: Question, choice: str) -> Sketch | None:
        """A choice, drawn for the caption."""
        return None

    # What a task's tabletop says

    def entries(self, lesson: Lesson, *, lamps: bool) -> tuple[Text, list[Entry]]:
        """The list card's heading and lines. A lesson with no numbered choices has none."""
        return "", []

    def notice(self, before: State | None, state: State, question: Question | None) -> Notice:
        return Notice()

    # What it asks of the activity's

    def goal_pieces(self, state: State) -> list[Piece]:
        """Those that lie out only in Mend and Make."""
        return []

    def missed(self, state: State) -> list[Cell]:
        """Where the goals lie that this run has missed."""
        return []

    def where(self, draft: Setup, part: str, option: str | None = None) -> Cell | None:
        """The place of a part or an option whose name may stop being true."""
        return None

    def tool(self, draft: Setup, name: str) -> Entry:
        """How one of Make's tools is used. The task adds its name."""
        return Entry("")

    def materials(self, draft: Setup) -> list[Face]:
        """What a trio makes its program from."""
        return []

    def is_built_on(self, piece: Piece) -> bool:
        """Whether making a program may take this piece of the blank one away."""
        return False
