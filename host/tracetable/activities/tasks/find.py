"""What Find says to pupils."""

from dataclasses import replace
from typing import Any

from tracetable.activities.common.buttons import Buttons
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.tasks.words import TaskWords
from tracetable.language.messages import Text, _, sentences
from tracetable_engine.activity import Question
from tracetable_engine.tasks.find import Search


class FindWords(TaskWords):
    closing = _("What wrong rule did they follow? How would you explain the right one to them?")
    unchecked = _("Agree? Say, then press ●")

    def __init__(self, shown: Presentation) -> None:
        super().__init__(shown)
        self.tidying = ""  # the run is left where it went wrong

    def goal(self, setup: Any) -> Text:
        return _("Goal: find the other team’s first wrong answer, and put it right.")

    def asking(self, question: Question) -> Text:
        return self.traced.checking(question)

    def briefly(self, state: Search, question: Question) -> Text:
        return self.traced.briefly_checking(state.run, question)

    def why_it_ended(self, state: Search) -> Text:
        return self.result(state)

    def result(self, state: Search) -> Text:
        if not (asked := state.stopped_at):
            return ""
        said, right = (self.label(state.setup, asked, str(it)) for it in (asked.claim, asked.right))
        found = _("Step {step}: they said {said}, but it is {right}.")
        return sentences([found.filled(step=asked.number, said=said, right=right)])

    def buttons(self, state: Search, question: Question) -> Buttons:
        theirs = {question.claim: _("(they said)")} if question.claim else {}
        return replace(self.shown.buttons(state.run, question), notes=theirs)
