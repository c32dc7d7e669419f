"""The practice on a real table. It has a card, and no pieces."""

from tracetable.activities.common.sketch import SHAPES, Sketch
from tracetable.activities.common.tabletop import Card, Label, Tabletop
from tracetable.activities.practice.words import CHOICES
from tracetable.language.messages import _
from tracetable_engine.activity import Question
from tracetable_engine.lesson import Lesson
from tracetable_engine.practice import rules

CARD = Card(
    asks=[
        Label(_("Press ●"), names=("step",)),
        Label(_("▶ to star, then ●"), names=("next",)),
        Label(_("◀ to heart, then ●"), names=("prev",)),
        Label(_("Press back"), names=("back",)),
        Label(_("Press pause twice"), names=("pause",)),
        Label(_("Press pass"), names=("pass",)),
        Label(_("See picture card, ●"), names=("look",)),
    ],
    choices=[Label(CHOICES[shape]) for shape in rules.SHAPES],
)


class PracticeTabletop(Tabletop[None, int]):
    def card(self, lesson: Lesson) -> Card:
        return CARD

    def sketch(self, setup: None, question: Question, choice: str) -> Sketch | None:
        return SHAPES.get(choice)
