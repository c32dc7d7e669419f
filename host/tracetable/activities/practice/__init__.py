"""How the practice is shown. It teaches the table's own buttons and signals, and has no pieces."""

from collections.abc import Sequence
from typing import ClassVar

from tracetable.activities.common.paper import Key, Sheet
from tracetable.activities.common.pictures import (
    EYE,
    SHAPE_SKETCHES,
    TICK,
    Comic,
    Pictures,
    Sketch,
    sign,
)
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.tabletop import CardLabel, QuestionCard, Tabletop
from tracetable.activities.common.words import STEP_OF, Role, Words
from tracetable.language.language import ENGLISH
from tracetable.language.messages import Text, _, pgettext
from tracetable_engine.activity import Question
from tracetable_engine.lesson import Lesson
from tracetable_engine.picture import Mark
from tracetable_engine.practice import EXERCISES, SHAPES

INSTRUCTIONS = {
    "step": _("Your light is on. Press your big button."),
    "next": _("Press ▶ to choose the heart."),
    "prev": _("Press ◀ to choose the star."),
    "back": _("Press back. In a lesson, it undoes an answer."),
    "pause": _("Press pause for hand up. Then press it again."),
    "pass": _("Press pass. It gives your turn away."),
}
SIGNALS = {
    "wrong": _("Orange means not right. Choose the blue one."),
    "right": _("Green means that you were right."),
    "review": _("An orange number: look at step 5 again."),
    "lay": _("White on the board: put something there."),
}
CHOICES = {
    "star": pgettext("a shape", "star"),
    "heart": pgettext("a shape", "heart"),
    "step": _("Go!"),
    "back": _("Back"),
    "pause": _("Hand up"),
    "pass": _("Pass"),
    "seen": _("Seen it!"),
}


class PracticeWords(Words[None, int]):
    rule = _("When your seat’s light is on, do what the yellow light says.")
    unchecked = _("Or just press ●")
    roles: ClassVar = {"player": Role(_("player"), _("You try every button."))}

    def closing(self, setup: object) -> Text:
        return _("Can each of you say what every line of the picture card means?")

    def asking(self, question: Question) -> Text:
        return INSTRUCTIONS.get(question.name) or SIGNALS[question.about["signal"]]

    def progress(self, state: int, question: Question) -> Text:
        return STEP_OF.filled(step=question.number, steps=len(EXERCISES))

    def label(self, setup: None, question: Question, choice: str) -> Text:
        return CHOICES[choice]


CARD = QuestionCard(
    asks=[
        CardLabel(_("Look, then press ●"), names=("step", "look")),
        CardLabel(_("▶ to heart, then ●"), names=("next",)),
        CardLabel(_("◀ to star, then ●"), names=("prev",)),
        CardLabel(_("Press back"), names=("back",)),
        CardLabel(_("Press pause twice"), names=("pause",)),
        CardLabel(_("Press pass"), names=("pass",)),
    ],
    choices=[CardLabel(CHOICES[shape]) for shape in SHAPES],
)


class PracticeTabletop(Tabletop[None, int]):
    def card(self, lesson: Lesson) -> QuestionCard:
        return CARD

    def lights(self, setup: None) -> list[tuple[Sequence[str], Text]]:
        return [([Mark.MISSED], _("On the star: choose the other"))]

    def sketch(self, setup: None, question: Question, choice: str) -> Sketch | None:
        return SHAPE_SKETCHES.get(choice)


def sheet(setup: None) -> Sheet:
    return Sheet(
        start=_("This one needs a table. Tick each step as you do it."),
        swap=_("Pass the cards on when the table says to swap."),
        columns=[_("done")],
        lines=len(EXERCISES),
    )


def key(lesson: Lesson) -> Key:
    said = [ENGLISH.say((INSTRUCTIONS | SIGNALS)[name]) for name in EXERCISES]
    return Key(["step", "task"], [[str(step), task] for step, task in enumerate(said, 1)], [])


PRESENTATION = Presentation(
    words=PracticeWords(),
    tabletop=PracticeTabletop(),
    pictures=Pictures({"player": Comic([[EYE, sign("choose")], [sign("press"), TICK]])}),
    key=key,
    sheet=sheet,
)
