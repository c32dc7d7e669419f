"""What an activity says while its program is being mended or made."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from tracetable.activities.common.part import Part
from tracetable.activities.common.sketch import Sketch
from tracetable.language.messages import Message, Text, _
from tracetable_engine.activity import Setup, State


class WorkshopWords(Generic[Setup, State]):
    """An activity overrides these. Until it does, the engine's own names stand in for words."""

    asks: ClassVar[Mapping[str, Message]] = {}  # Make's own questions
    tools: ClassVar[Mapping[str, Text]] = {}  # the kinds of change that Make offers
    on_paper: Text = ""  # how to make one with a pencil
    whose: ClassVar[Message] = _("{table}’s program")  # the title of what a trio has made

    def asking(self, question: str, tool: str, cell: str) -> Text:
        return self.asks.get(question, question)

    def choice(self, draft: Setup, question: str, choice: str) -> Text:
        """An answer to one of Make's own questions."""
        return choice

    def part(self, draft: Setup, part: str) -> Text:
        return part

    def option(self, draft: Setup, part: str, option: str) -> Text:
        return option

    def icon(self, draft: Setup, choice: str) -> Part | None:
        """An option or one of Make's choices, drawn for a page."""
        return None

    def sketch(self, draft: Setup, choice: str) -> Sketch | None:
        """The same for the caption."""
        return None

    def tray(self, draft: Setup, options: Sequence[str] | None) -> list[Part]:
        """To cut out and lay on the paper board: for Mend's options, or with none for Make."""
        return []

    def news(self, before: Setup, after: Setup) -> Text:
        """A change that no piece shows."""
        return ""

    def misses(self, run: State, *, brief: bool) -> list[Text]:
        """How a run that is over, or has been stopped, fell short of the goal."""
        return []
