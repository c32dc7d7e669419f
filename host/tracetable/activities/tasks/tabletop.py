"""A task on a real table: the activity's own pieces and card, and a second card for changing."""

from collections.abc import Sequence
from typing import Any

from tracetable.activities.common.pieces import Face, Piece
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.sketch import Sketch
from tracetable.activities.common.tabletop import Card, Label, Tabletop
from tracetable.language.messages import Text, _
from tracetable_engine.activity import Question
from tracetable_engine.board import SIDE
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.mend import Mend

NUMBERS = [Label(str(n)) for n in range(1, SIDE + 1)]


class TaskTabletop(Tabletop[Any, Any]):
    def __init__(self, shown: Presentation) -> None:
        self.traced = shown.tabletop

    def card(self, lesson: Lesson) -> Card:
        return self.traced.card(lesson)

    def pieces(self, state: Any) -> list[Piece]:
        return self.traced.pieces(state.run)

    def spares(self, setup: Any) -> list[Face]:
        return self.traced.spares(setup)

    def lights(self, setup: Any) -> list[tuple[Sequence[str], Text]]:
        return self.traced.lights(setup)

    def tip(self, setup: Any) -> Text:
        return _("Pink is their answer. Press ● if it is right, or change it with ◀ ▶.")

    def sketch(self, setup: Any, question: Question, choice: str) -> Sketch | None:
        return self.traced.sketch(question.draft or setup, question, choice)


class BenchTabletop(TaskTabletop):
    def __init__(self, shown: Presentation, kind: str) -> None:
        super().__init__(shown)
        self.workshop = shown.workshop
        own = {"option": _("Change it to?")} if kind == Mend.kind else self.workshop.on_the_card
        last = {"guess": _("Will it work?"), "mend": _("Missed! ● to mend")}
        asks = {"part": _("Change what?"), **own, **last}
        self.changing_card = Card([Label(it, names=(name,)) for name, it in asks.items()], NUMBERS)

    def tip(self, setup: Any) -> Text:
        return _("To stop and change it: pause, then back.")

    def sketch(self, setup: Any, question: Question, choice: str) -> Sketch | None:
        if question.right:
            return super().sketch(setup, question, choice)
        return None if question.name == "part" else self.workshop.sketch(question.draft, choice)
