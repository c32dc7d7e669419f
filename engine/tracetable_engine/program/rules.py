"""A program as a trio runs it: the next line, a variable's value, and what lights or prints.

A run's questions are those of its trace. After a wrong answer the program is traced again with that
answer in it, so that what follows is what the trio's own answer leads to.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from tracetable_engine.activity import Json, Question
from tracetable_engine.program.abridging import abridged
from tracetable_engine.program.choices import choices_of
from tracetable_engine.program.goals import Goal
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.machine import trace_of
from tracetable_engine.program.results import Shows, shows
from tracetable_engine.program.trace import LIGHT, NEXT, PRINT, VALUE, Step, Trace, View

ROLES = {NEXT: "reader", VALUE: "keeper", LIGHT: "painter", PRINT: "painter"}


@dataclass(frozen=True)
class ProgramRun:
    program: Program
    answers: int = 0  # in this run
    slips: tuple[tuple[int, str], ...] = ()  # its wrong answers, each after so many others
    ends: tuple[View, ...] = ()  # of the runs before it
    rows_before: int = 0  # of those runs' traces
    instead: View | None = None  # what is shown in place of it, such as an outcome on offer

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.program.inputs[len(self.ends)]

    @property
    def goal(self) -> Goal:
        return self.program.runs[len(self.ends)][1]

    @cached_property
    def trace(self) -> Trace:
        trace = trace_of(self.program.code, self.inputs, self.slips)
        return abridged(trace, self.slips[0][0] if self.slips else 0, bool(self.program.goals))

    @property
    def step(self) -> Step | None:
        """The question that stands, unless this run has ended."""
        return self.trace.steps[self.answers] if self.answers < len(self.trace.steps) else None

    @cached_property
    def question(self) -> Question | None:
        """It is kept, since its choices are slow to pick and the lights need them too."""
        if not (step := self.step):
            return None
        line, leg = step.view.line, len(self.ends)
        code = "".join(self.program.lines[line - 1 : line])  # Make begins with no lines
        about = {"line": str(line), "code": code.strip(), "run": str(leg + 1), **step.about}
        number, choices = self.rows_before + step.number, choices_of(step)
        is_a_bar = "[" in about.get("name", "") and Shows.PICTURE not in shows(self.program.code)
        role = ROLES[LIGHT if is_a_bar else step.name]
        return Question(number, role, step.name, choices, step.right, about, leg, leg)

    @property
    def view(self) -> View:
        return self.instead or (self.step.view if self.step else self.trace.end)

    @property
    def shows_the_last_run(self) -> bool:
        """Whether its picture is still up to be looked at, as this run has had no answer yet."""
        return bool(self.ends) and not (self.answers or self.instead)

    @property
    def screen(self) -> View:
        """The view whose picture, bars and output show. A list stands there from the start."""
        if self.shows_the_last_run:
            return self.ends[-1]
        if self.instead or self.view.bars or not self.trace.end.bars:
            return self.view
        to_come = filter(None, (step.view.bars for step in self.trace.steps))
        return self.view._replace(bars=next(to_come, self.trace.end.bars))


def start(program: Program) -> ProgramRun:
    return ProgramRun(program)


def ask(run: ProgramRun) -> Question | None:
    return run.question


def answer(run: ProgramRun, choice: str) -> ProgramRun:
    after = _answered(run, choice)
    if after.step or after.trace.fault or len(run.ends) + 1 == len(run.program.inputs):
        return after
    rows = run.rows_before + after.trace.steps[-1].number
    return ProgramRun(run.program, ends=(*run.ends, after.view), rows_before=rows)


def _answered(run: ProgramRun, choice: str) -> ProgramRun:
    assert run.step
    slips = run.slips if choice == run.step.right else (*run.slips, (run.answers, choice))
    return replace(run, answers=run.answers + 1, slips=slips, instead=None)


def at_its_end(before: ProgramRun, after: ProgramRun) -> ProgramRun | None:
    """Return a run with its finished picture, if the next has just begun."""
    return replace(before, instead=after.ends[-1]) if after.ends != before.ends else None


def slip(run: ProgramRun, _: Question, choice: str) -> str | None:
    rule = run.step.slips.get(choice) if run.step else None
    return rule.value if rule else None


def describe(run: ProgramRun) -> Json:
    view = run.view
    variables = {name: [*it] if isinstance(it, tuple) else it for name, it in view.variables}
    return {"inputs": [*run.inputs], "line": view.line, "variables": variables, **_results(view)}


def key(program: Program) -> Json:
    traces = ((inputs, trace_of(program.code, inputs)) for inputs in program.inputs)
    return {
        "runs": [
            {"inputs": [*inputs], "lines": [*trace.lines], **_results(trace.end)}
            for inputs, trace in traces
        ]
    }


def _results(view: View) -> Json:
    return {"printed": [*view.printed], "lit": {str(cell): it for cell, it in sorted(view.lit)}}
