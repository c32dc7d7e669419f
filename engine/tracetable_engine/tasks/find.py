"""Find: someone else's run has one slip. The trio checks it, an answer at a time.

Each question comes with their answer already chosen. Step lets it stand. Giving another stops the
run there, and says what it should have been. Think mode shows `their_lines` whole instead.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from tracetable_engine.activity import Activity, Json, Question, Trap, by_the_rules
from tracetable_engine.reading.faults import either, quoted
from tracetable_engine.reading.section import Section
from tracetable_engine.reading.text import plain_name

MOST_STEPS_NAMED = 8
FEWEST_LINES = 5  # with fewer, a guess finds the slip more than one time in five


def traps(traced: Activity[Any, Any], setup: Any) -> Iterator[Trap]:
    """Yield every wrong answer that a known wrong rule would give in this program's run."""
    state = traced.start(setup)
    for n, (question, after) in enumerate(by_the_rules(state, traced.ask, traced.answer)):
        for choice in question.choices:
            if choice != question.right and (slip := traced.slip(state, question, choice)):
                yield Trap(n, question, str(choice), slip)
        state = after


@dataclass(frozen=True)
class FindState:
    """The state of a Find: the other team's run, as far as the trio has checked it."""

    setup: Any
    run: Any
    trap: Trap
    answers: int = 0
    stopped_at: Question | None = None  # the one whose answer the trio changed


@dataclass(frozen=True)
class Find:
    kind: ClassVar = "find"
    traced: Activity[Any, Any] = field(repr=False)
    slip: str
    step: int

    def trap_in(self, setup: Any) -> Trap:
        wanted = self.slip, self.step
        return next(
            trap
            for trap in traps(self.traced, setup)
            if (trap.slip, trap.question.number) == wanted
        )

    def solved(self, setup: Any) -> Any:
        return setup

    def played(self) -> Activity[Any, FindState]:
        traced = self.traced
        return replace(
            traced,
            write=lambda setup: self.keys() | traced.write(setup),
            start=lambda setup: FindState(setup, traced.start(setup), self.trap_in(setup)),
            ask=self._ask,
            answer=self._answer,
            picture=lambda state: replace(traced.picture(state.run), cheer=bool(state.stopped_at)),
            describe=self._describe,
            key=self._key,
            slip=lambda state, question, choice: traced.slip(state.run, question, choice),
            warnings=self._warnings,
            interlude=self._interlude,
            solver=None,
            rebuild=lambda _: None,
            run_of=lambda state: state.run,
            draft_of=lambda _: None,
        )

    def keys(self) -> Json:
        return {"task": self.kind, "slip": self.slip, "slip_step": self.step}

    def their_run(self, setup: Any) -> list[tuple[Question, FindState]]:
        """Return the other team's whole run: each question, and the state after their answer.

        A slip may make it endless, so it is cut at twice the length of the key.
        """
        traced, run = self.traced, list[tuple[Question, FindState]]()
        search = FindState(setup, traced.start(setup), self.trap_in(setup))
        longest = 2 * sum(1 for _ in by_the_rules(search.run, traced.ask, traced.answer))
        while len(run) < longest and (question := self._ask(search)):
            search = self._answer(search, str(question.claim or question.right))
            run.append((question, search))
        last, rounds = run[-1][0], traced.rounds
        is_a_line = last.has_a_slip or not rounds or rounds.is_written(last, str(last.right))
        return run if is_a_line else run[:-1]

    def their_lines(self, setup: Any) -> dict[str, FindState]:
        """Return the number of each line of their trace, and the state after it."""
        return {str(asked.number): after for asked, after in self.their_run(setup) if asked.claim}

    def is_well_hidden(self, setup: Any) -> bool:
        """Whether their trace is too long to guess in, and goes on past its slip."""
        lines = [*self.their_lines(setup)]
        return len(lines) >= FEWEST_LINES and lines[-1] != str(self.step)

    def _ask(self, search: FindState) -> Question | None:
        question = None if search.stopped_at else self.traced.ask(search.run)
        if question is None or not question.choices[1:]:
            return question
        is_the_slip = search.answers == search.trap.answers_before
        return replace(question, claim=search.trap.choice if is_the_slip else str(question.right))

    def _answer(self, search: FindState, choice: str) -> FindState:
        traced, asked = self.traced, self._ask(search)
        run, answers = traced.answer(search.run, choice), search.answers + 1
        if asked and asked.claim not in (None, choice):
            return replace(search, run=run, stopped_at=asked)
        # The trio writes no trace of its own, so a press that only says "written" is left out.
        if (following := traced.ask(run)) and not following.choices[1:]:
            after = traced.answer(run, following.choices[0])
            if traced.describe(after) == traced.describe(run):
                run, answers = after, answers + 1
        return replace(search, run=run, answers=answers)

    def _interlude(self, before: FindState, after: FindState) -> FindState | None:
        run = self.traced.interlude(before.run, after.run)
        return run and replace(after, run=run)

    def _describe(self, search: FindState) -> Json:
        question = self._ask(search)
        return self.traced.describe(search.run) | {"their_answer": question and question.claim}

    def _key(self, setup: Any) -> Json:
        trap = self.trap_in(setup)
        slip = {"rule": self.slip, "step": self.step, "question": trap.question.name}
        slip |= {"said": trap.choice, "right": str(trap.question.right)}
        return self.traced.key(setup) | {"slip": slip}

    def _warnings(self, setup: Any) -> Iterator[str]:
        yield from self.traced.warnings(setup)
        if (lines := len(self.their_lines(setup))) < FEWEST_LINES:
            cause = f"Their trace has so few lines ({lines}) that a guess may well find the slip"
            yield f"{cause}. Make it {FEWEST_LINES} lines or more."


def read_find(file: Section, traced: Activity[Any, Any]) -> tuple[Any, Find | None]:
    setup = traced.read(file)
    slip, step = plain_name(file.text("slip")), file.number("slip_step", 1, 10_000)
    if not file.sound:
        return setup, None
    found = list(traps(traced, setup))
    steps = sorted({trap.question.number for trap in found if trap.slip == slip})
    if not found:
        cause = "no wrong rule that we know shows in this run"
        file.fault("task", f"{cause}. Make it longer, or give it a test or a gate, and no slots.")
    elif not steps:
        cause = f"this run has no room for the slip {quoted(slip)}" if slip else 'it needs "slip"'
        message = f"{cause}. Use {either(dict.fromkeys(trap.slip for trap in found))}."
        file.fault("slip", message, "no-room" if slip else "missing")
    elif step and step not in steps:
        cause = f"the slip {quoted(slip)} cannot be made at step {step}"
        message = f"{cause}. Use {either(steps[:MOST_STEPS_NAMED])}."
        file.fault("slip_step", message, "no-room", step=step)
    return setup, Find(traced, slip, step or steps[len(steps) // 2]) if file.sound else None
