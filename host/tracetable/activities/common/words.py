"""What an activity says to pupils, and the few words that several activities use."""

from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple

from tracetable.language.messages import Text, _
from tracetable_engine.activity import Question, Setup, State

WAYS: dict[str, Text] = {
    "north": _("north"),
    "east": _("east"),
    "south": _("south"),
    "west": _("west"),
}
STEP_OF = _("Step {step} of {steps}")
YES, NO = _("yes"), _("no")


class Role(NamedTuple):
    name: Text
    job: Text = ""


READER = Role(_("reader"), _("You look, and say what the rule finds."))


class Words(Generic[Setup, State]):
    """An activity overrides these. Until it does, the engine's own names stand in for words."""

    rule: Text = ""
    closing: Text = ""  # something to check together at the end
    ended: Text = _("That is the end.")  # when there is nothing to cheer
    tidying: Text = ""  # what to do with the pieces at the end
    changing: Text = _("Or back: change a part.")  # with a hand up, where something was built
    stopping: Text = ""  # the same on a page's button
    open_goal: Text = _("Goal: it runs to its end.")  # in Make, if the lesson sets none
    unchecked: Text = _("Say it, write it, press ●")  # how to answer in Step mode
    roles: ClassVar[Mapping[str, Role]] = {}
    columns: ClassVar[Mapping[str, Text]] = {}  # of the trace so far, by the keys of `row`

    def headings(self) -> Mapping[str, Text]:
        return self.columns

    def rule_for(self, setup: Setup) -> Text:
        return self.rule

    def role(self, name: str) -> Role:
        return self.roles.get(name, Role(name))

    def asking(self, question: Question) -> Text:
        return f"{question.name}?"

    def briefly(self, state: State, question: Question) -> Text:
        """The same in two lines of the caption, which is about forty letters."""
        return self.asking(question)

    def checking(self, question: Question) -> Text:
        """The question alone, for a trio that checks another's trace and writes none."""
        return self.asking(question)

    def briefly_checking(self, state: State, question: Question) -> Text:
        return self.briefly(state, question)

    def progress(self, state: State, question: Question) -> Text:
        """The step. It says how many there are only if pupils need not work that out."""
        return _("Step {step}", step=question.number)

    def to_write(self, state: State, question: Question) -> Text:
        """What goes on the paper trace, where that is all that the question asks."""
        return ""

    def news(self, before: State, after: State) -> Text:
        """What an answer has done, and so which piece to move, in one line of the caption."""
        return ""

    def label(self, setup: Setup, question: Question, choice: str) -> Text:
        """A choice as it is written on its button. What it means depends on the question."""
        return choice

    def row(self, setup: Setup, question: Question, choice: str) -> dict[str, Text]:
        """What an answer adds to its step's row of the trace."""
        return {question.name: self.label(setup, question, choice)}

    def summary(self, state: State) -> Text:
        """The board in a sentence or two, for those who cannot see it."""
        return ""

    def facts(self, state: State, question: Question) -> Text:
        """All that they need of it to answer this question."""
        return self.summary(state)

    def layout(self, state: State) -> list[Text]:
        """All that lies on it, for those who build without seeing it."""
        return [self.summary(state)]

    def interlude(self, state: State) -> tuple[Text, Text]:
        """A heading and a sentence, for a state that the engine lingers on."""
        return "", self.summary(state)

    def why_it_ended(self, state: State) -> Text:
        """Only if it ended early."""
        return ""

    def result(self, state: State) -> Text:
        """How it ended, for the caption."""
        return self.summary(state)

    def goal(self, setup: Setup) -> Text:
        """What the trio is to build."""
        return ""

    def shortfall(self, state: State, *, brief: bool = False) -> list[Text]:
        """Each way in which what they built missed the goal, until they next try it."""
        return []
