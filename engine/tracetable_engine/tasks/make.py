"""Make: the trio builds a program of its own from a blank, and proves it by tracing it.

The lesson's program is the teacher's example. Pupils never see it: it proves that the goal can be
met with the table's buttons, and it is the key.
"""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from tracetable_engine.activity import Activity
from tracetable_engine.reading.section import Section
from tracetable_engine.tasks.bench import GUESS, Bench, BenchTask
from tracetable_engine.tasks.trial import meets_its_goal, workshop_of
from tracetable_engine.workshop import TRY, Offer, Workshop

CHANGES_BEFORE_TRYING = 3  # so that every seat has a hand in it
MOST_CHANGES = 100


@dataclass(frozen=True)
class Make(BenchTask):
    kind: ClassVar = "make"
    example: Any = field(repr=False)
    least: int  # changes

    def played(self) -> Activity[Any, Bench]:
        return replace(super().played(), advice=self._advice)

    def start(self, setup: Any) -> Bench:
        return self.laid_out(self.workshop.blank(setup))

    def edit(self, bench: Bench) -> Any:
        found, blank = (
            self.workshop.edit(bench.draft, bench.said),
            self.workshop.blank(self.example),
        )
        if isinstance(found, Offer) and (bench.changes < self.least or bench.draft == blank):
            choices = tuple(it for it in found.choices if it != TRY)
            return replace(found, choices=choices, changes_to_go=max(1, self.least - bench.changes))
        return found

    def solved(self, setup: Any) -> Any:
        return setup

    def _advice(self, bench: Bench) -> str | None:
        if self.offer(bench) is GUESS:
            return "yes"
        change = self.workshop.towards(bench.draft, self.example) or (TRY,)
        done = len(bench.said)
        return change[done] if change[:done] == bench.said and change[done:] else None


def read_make(file: Section, traced: Activity[Any, Any]) -> tuple[Any, Make | None]:
    workshop = workshop_of(traced)
    example = workshop.read(file)
    if not file.sound:
        return example, None
    made, changes = _made_like(example, workshop)
    if not meets_its_goal(traced, example):
        cause = "its program is your example of what to make, and that does not end as it should"
        file.fault("task", f"{cause}. Change the program, or its goal.")
    elif made is None or not meets_its_goal(traced, made):
        file.fault("task", f"pupils could not make your example. {workshop.limits}")
    elif not changes:
        file.fault("task", "your example is the blank that pupils start from. Add to it.")
    return example, Make(traced, example, min(changes, CHANGES_BEFORE_TRYING))


def _made_like(example: Any, workshop: Workshop[Any, Any]) -> tuple[Any, int]:
    """Rebuild the example with only the table's offers.

    Return it, or None, and the count of changes.
    """
    draft = workshop.blank(example)
    for changes in range(MOST_CHANGES):
        change = workshop.towards(draft, example)
        for n, choice in enumerate(change or (TRY,)):
            if choice not in workshop.edit(draft, change[:n]).choices:
                return None, changes
        if not change:
            return draft, changes
        draft = workshop.edit(draft, change)
    return None, MOST_CHANGES
