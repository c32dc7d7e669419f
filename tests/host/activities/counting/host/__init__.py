"""Showing the counting."""

from tracetable.activities.common.paper import Key, Sheet
from tracetable.activities.common.presentation import NUMBERS, Presentation
from tracetable.activities.common.words import Words
from tracetable.language.messages import _


class CountingWords(Words):
    rule = _("Count up in ones.")

    def asking(self, question):
        return _("What comes after {n}?", n=question.step - 1)


PRESENTATION = Presentation(
    words=CountingWords(),
    buttons=lambda count, question: NUMBERS,
    key=lambda lesson: Key(["count"], [[str(n)] for n in lesson.key()["counts"]], ["In ones."]),
    sheet=lambda to: Sheet(columns=[_("the number said")], lines=to),
    legend=lambda count: [_("So far: {n}", n=count.at)],
)
