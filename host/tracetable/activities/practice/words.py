"""What the practice says to pupils."""

from typing import ClassVar

from tracetable.activities.common.words import STEP_OF, Role, Words
from tracetable.language.messages import Text, _, pgettext
from tracetable_engine.activity import Question
from tracetable_engine.practice import rules

TASKS = {
    "step": _("Your light is on. Press your big button."),
    "next": _("Press ▶ to choose the star."),
    "prev": _("Press ◀ to choose the heart."),
    "back": _("Press back. In a lesson, it undoes an answer."),
    "pause": _("Press pause for hand up. Then press it again."),
    "pass": _("Press pass. It gives your turn away."),
}
SIGNALS = {
    "wrong": _("An orange choice was not right. Try another."),
    "taken": _("Blue: answer taken. Green: answer right."),
    "review": _("All orange: find this step in your trace."),
    "lay": _("Pale blue: put a piece on that square."),
}
CHOICES = {
    "star": pgettext("a shape", "star"),
    "square": pgettext("a shape", "square"),
    "heart": pgettext("a shape", "heart"),
    "step": _("Go!"),
    "back": _("Back"),
    "pause": _("Hand up"),
    "pass": _("Pass"),
    "seen": _("Seen it!"),
}


class PracticeWords(Words[None, int]):
    rule = _("When your seat’s light is on, do what the yellow light says.")
    closing = _("Can each of you say what every line of the picture card means?")
    unchecked = _("Or just press ●")
    roles: ClassVar = {"player": Role(_("player"), _("You try every button."))}

    def asking(self, question: Question) -> Text:
        return TASKS.get(question.name) or SIGNALS[question.about["signal"]]

    def progress(self, state: int, question: Question) -> Text:
        return STEP_OF.filled(step=question.number, steps=len(rules.TASKS))

    def label(self, setup: None, question: Question, choice: str) -> Text:
        return CHOICES[choice]
