"""A task on a real table: the activity's own pieces and card, and two more cards for changing."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from tracetable.activities.common.pieces import Face, Piece, differing
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.sketch import Sketch
from tracetable.activities.common.tabletop import (
    LEADS_TO,
    TO_WHAT,
    WHERE,
    WHICH_NUMBER,
    Card,
    Entry,
    Label,
    Notice,
    Sign,
    Tabletop,
)
from tracetable.activities.tasks.bench import CHOICES
from tracetable.language.messages import Text, _, ngettext
from tracetable_engine.activity import Question
from tracetable_engine.board import CELLS, SIDE
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.bench import GUESS, MEND, Bench
from tracetable_engine.tasks.make import Make
from tracetable_engine.tasks.mend import Mend
from tracetable_engine.tasks.trial import Ending
from tracetable_engine.workshop import TRY

NUMBERS = [Label(str(n)) for n in range(1, SIDE + 1)]
CHANGE_WHAT = _("Change what?")
PREDICT, MISSED = _("Will it work? 1 yes, 2 no"), _("Missed! ● to mend")
CHANGING = (CHANGE_WHAT, WHERE, TO_WHAT, WHICH_NUMBER, LEADS_TO, PREDICT, MISSED)
MOST_PROGRAMS = 64  # of a Mend lesson, that the box has pieces for. Beyond them, there are blanks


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

    def sketch(self, setup: Any, question: Question, choice: str) -> Sketch | None:
        return self.traced.sketch(question.draft or setup, question, choice)


class FindTabletop(TaskTabletop):
    def tip(self, setup: Any) -> Text:
        return _("Pink is their answer. Is it right?")

    def entries(self, lesson: Lesson, *, lamps: bool) -> tuple[Text, list[Entry]]:
        """With no question card, their answers need naming."""
        if lamps or not any(choices := self.card(lesson).choices):
            return "", []
        return _("Their answers"), [Entry(_("Pink on row 7"), choices)]


class BenchTabletop(TaskTabletop):
    def __init__(self, shown: Presentation) -> None:
        super().__init__(shown)
        self.workshop = shown.workshop
        labels: dict[str, Text] = {
            "part": CHANGE_WHAT,
            "option": TO_WHAT,
            GUESS.name: PREDICT,
            MEND.name: MISSED,
        }
        labels |= self.traced.making
        asks = [Label(it, names=tuple(q for q in labels if labels[q] == it)) for it in CHANGING]
        self.changing_card = Card(asks, NUMBERS)

    def pieces(self, state: Bench) -> list[Piece]:
        return self._of_a_run(state.run)

    def _of_a_run(self, run: Any) -> list[Piece]:
        return [*self.traced.pieces(run), *self.traced.goal_pieces(run)]

    def _layouts(self, lesson: Lesson) -> list[list[Piece]]:
        """The first, and in Mend those that the options lead to."""
        if not isinstance(lesson.task, Mend):
            return [self.first_pieces(lesson)]
        programs = islice(lesson.task.programs(lesson.setup), MOST_PROGRAMS)
        return [self._of_a_run(lesson.traced.start(it)) for it in programs]

    def fixed(self, lesson: Lesson) -> list[Piece]:
        if not isinstance(lesson.task, Mend):
            return [it for it in super().fixed(lesson) if not self.traced.is_built_on(it)]
        first, *others = self._layouts(lesson)
        changing = {cell for other in others for cell in differing(first, other)}
        return [piece for piece in super().fixed(lesson) if piece.cell not in changing]

    def needs(self, lesson: Lesson) -> Counter[Face]:
        faces = Counter[Face]()
        for layout in self._layouts(lesson):
            faces |= Counter(piece.face for piece in layout)
        if isinstance(lesson.task, Mend):
            return faces
        return faces | Counter(self.traced.materials(lesson.activity.start(lesson.setup).draft))

    def rule(self, usual: Text) -> Text:
        return self.traced.changing_rule or usual

    def tip(self, setup: Any) -> Text:
        return _("To stop a run: pause, then back.")

    def sketch(self, setup: Any, question: Question, choice: str) -> Sketch | None:
        if question.right:
            return super().sketch(setup, question, choice)
        return None if question.name == "part" else self.workshop.sketch(question.draft, choice)

    def entries(self, lesson: Lesson, *, lamps: bool) -> tuple[Text, list[Entry]]:
        draft = lesson.activity.start(lesson.setup).draft
        when: Text = ""
        if isinstance(lesson.task, Make) and (least := lesson.task.least) > 1:
            when = ngettext("After {count} change.", "After {count} changes.", least)
        if isinstance(lesson.task, Mend):
            found = [self._part(draft, *its) for its in lesson.task.options.items()]
        else:
            tools = self.workshop.tools.items()
            found = [self.traced.tool(draft, tool)._replace(name=name) for tool, name in tools]
        return CHANGE_WHAT if lamps else _("Change what? See row 7"), [
            *found,
            Entry(CHOICES["part", TRY], how=when),
        ]

    def _part(self, draft: Any, part: str, options: Sequence[str]) -> Entry:
        def placed(name: Text, option: str | None = None) -> Text:
            cell = self.traced.where(draft, part, option)
            return _("{box} ({name})", box=name, name=str(cell)) if cell else name

        words = self.workshop
        labels = (
            Label(placed(words.option(draft, part, it), it), words.icon(draft, it))
            for it in options
        )
        return Entry(placed(words.part(draft, part)), list(labels))

    def notice(self, before: Bench | None, state: Bench, question: Question | None) -> Notice:
        if state.trial:
            sign = Sign.ENDLESS if state.trial.ending is Ending.ENDLESS else Sign.MISSED
            return Notice(missed=self.traced.missed(state.run), sign=sign)
        assert question
        asked = CELLS.get(question.about["cell"])
        if not before or before.changes == state.changes:
            return Notice(asked=asked, sign=Sign.GUESS if question.name == GUESS.name else None)
        now = self.pieces(state)
        if not (cells := differing(self.pieces(before), now)):  # the lights alone show this change
            return Notice([state.changed] if state.changed else [], asked=asked)
        taken = {piece.cell for piece in now}
        return Notice([c for c in cells if c in taken], [c for c in cells if c not in taken], asked)
