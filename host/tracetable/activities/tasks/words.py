"""An activity's own words, for a task whose state wraps the activity's as its `run`."""

from collections.abc import Mapping
from typing import Any

from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.words import Role, Words
from tracetable.language.messages import Text
from tracetable_engine.activity import Question


class TaskWords(Words[Any, Any]):
    def __init__(self, shown: Presentation) -> None:
        self.shown, self.traced = shown, shown.words
        self.tidying = self.traced.tidying

    def headings(self) -> Mapping[str, Text]:
        return self.traced.columns

    def rule_for(self, setup: Any) -> Text:
        return self.traced.rule_for(setup)

    def role(self, name: str) -> Role:
        return self.traced.role(name)

    def asking(self, question: Question) -> Text:
        return self.traced.asking(question)

    def briefly(self, state: Any, question: Question) -> Text:
        return self.traced.briefly(state.run, question)

    def progress(self, state: Any, question: Question) -> Text:
        return self.traced.progress(state.run, question)

    def to_write(self, state: Any, question: Question) -> Text:
        return self.traced.to_write(state.run, question)

    def news(self, before: Any, after: Any) -> Text:
        return self.traced.news(before.run, after.run)

    def label(self, setup: Any, question: Question, choice: str) -> Text:
        return self.traced.label(question.draft or setup, question, choice)

    def row(self, setup: Any, question: Question, choice: str) -> dict[str, Text]:
        return self.traced.row(question.draft or setup, question, choice)

    def summary(self, state: Any) -> Text:
        return self.traced.summary(state.run)

    def facts(self, state: Any, question: Question) -> Text:
        return self.traced.facts(state.run, question)

    def layout(self, state: Any) -> list[Text]:
        return self.traced.layout(state.run)

    def interlude(self, state: Any) -> tuple[Text, Text]:
        return self.traced.interlude(state.run)
