"""Changing a program: Mend's other texts and indents for its lines, and Make's tray of lines."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial, reduce
from itertools import groupby

from tracetable_engine.program import building, lesson
from tracetable_engine.program.goals import goal_like, read_goals
from tracetable_engine.program.lesson import MOST_MADE, Program
from tracetable_engine.program.lines import INDENT, code_of, lines_of, without_comment
from tracetable_engine.program.listing import tidied
from tracetable_engine.program.machine import outcome_of, trace_of
from tracetable_engine.program.results import Shows, shows
from tracetable_engine.program.rules import ProgramRun
from tracetable_engine.program.subset import fault_of_a_line
from tracetable_engine.reading.faults import quoted
from tracetable_engine.reading.section import Section
from tracetable_engine.varying import shuffled
from tracetable_engine.workshop import Offer, Part, Said, Workshop

DEPTHS = ("0", "1", "2", "3", "4")
PART_OF_A_GOAL = dict.fromkeys(("lit", "lights", "colours"), Shows.PICTURE)
PART_OF_A_GOAL["printed"] = Shows.OUTPUT


class ProgramWorkshop(Workshop[Program, ProgramRun]):
    limits = (
        f"They can use {MOST_MADE} lines, unless most_lines says otherwise. Each comes from the"
        " tray, and only its numbers and colours can be changed."
    )

    def read(self, file: Section) -> Program:
        program = lesson.read(file, must_run=False)
        goals = read_goals(file, len(program.inputs))
        most_lines = file.number("most_lines", 1, MOST_MADE) or MOST_MADE
        tray, spare = (_tray(file, key, program.code) for key in ("tray", "spare"))
        if file.sound and not goals and shows(program.code) is Shows.VARIABLES:
            cause = "it lights nothing and prints nothing, so pupils have nothing to aim for"
            file.fault("code", f"{cause}. End it with a print.")
        program = replace(program, goals=goals, tray=tray, spare=spare, most_lines=most_lines)
        return replace(program, at_fault=_at_fault(program)) if file.sound else program

    def has_missed(self, state: ProgramRun, *, over: bool) -> bool:
        """A run is judged at its end, so that the trio sees the whole picture that it makes."""
        ends = (*state.ends, *[state.view] * over)
        differs = any(
            goal.misses(end) for goal, end in zip(state.program.goals, ends, strict=False)
        )
        return differs or (over and state.trace.fault is not None)

    def plain(self, setup: Program) -> Program:
        return Program(setup.code, setup.inputs)

    def parts(self, setup: Program) -> Mapping[str, Part]:
        texts, indents = {}, {}
        for number, line in enumerate(_evenly_indented(setup), 1):
            if text := without_comment(line).strip():
                option = partial(_as_a_line, now=text, code=setup.code)
                forms = 'one line of Python that a lesson may have, as in "n = n + 1"'
                texts[building.line_name(number)] = Part(text, None, option, forms)
                depth = str(_margin(line) // len(INDENT))
                forms = f"how many steps it is indented, from 0 to {DEPTHS[-1]}"
                indents[f"indent-{number}"] = Part(depth, None, _as_a_depth, forms)
        return texts | indents

    def changed(self, setup: Program, part: str, option: str) -> Program:
        lines, at = _evenly_indented(setup), building.line_number(part) - 1
        if part.startswith("indent"):
            lines[at] = INDENT * int(option) + lines[at].lstrip()
        elif option != without_comment(lines[at]).strip():
            lines[at] = " " * _margin(lines[at]) + option
        return replace(setup, code="".join(f"{line}\n" for line in lines))

    def quick_judge(
        self, setup: Program, open_parts: Iterable[str]
    ) -> Callable[[Mapping[str, str]], bool]:
        def meets_its_goals(chosen: Mapping[str, str]) -> bool:
            program = reduce(lambda it, part: self.changed(it, part, chosen[part]), parts, setup)
            for inputs, goal in program.runs:
                outcome = outcome_of(program.code, inputs)
                if outcome.fault or goal.misses(outcome.end):
                    return False
            return True

        parts = [*open_parts]
        return meets_its_goals

    def with_a_goal(self, example: Program, run: Iterable[ProgramRun]) -> Program:
        ends = (outcome_of(example.code, inputs).end for inputs in example.inputs)
        goals = example.goals or tuple(goal_like(end, example.code) for end in ends)
        return replace(example, goals=goals)

    def blank(self, example: Program) -> Program:
        own = example.tray or tuple(line.text for line in lines_of(example.code))
        texts = sorted({*own, *example.spare})  # so that the example's order leaves no trace
        return replace(example, code="", tray=tuple(shuffled(texts, texts)), spare=())

    def edit(self, draft: Program, said: Said) -> Offer | Program:
        return building.edit(draft, said)

    def towards(self, draft: Program, example: Program) -> Said:
        return building.towards(draft, example)

    def at_speed(self, draft: Program) -> list[ProgramRun]:
        """Show each light and printed line of the first run."""
        run, trace = ProgramRun(draft), trace_of(draft.code, draft.inputs[0])
        steps = run.trace.steps if trace.fault else trace.steps
        changes = groupby((step.view for step in steps), lambda it: (it.lit, it.printed, it.bars))
        moments = [replace(run, instead=next(views)) for _, views in changes]
        return [*moments, replace(run, answers=len(run.trace.steps))]


def _at_fault(program: Program) -> Shows | None:
    ends = ((outcome_of(program.code, inputs).end, goal) for inputs, goal in program.runs)
    missed = {PART_OF_A_GOAL.get(name) for end, goal in ends for name in goal.misses(end)}
    return missed.pop() if len(missed) == 1 else None


def _tray(file: Section, key: str, code: str) -> tuple[str, ...]:
    texts = tuple(without_comment(tidied(text)).strip() for text in file.texts(key))
    if len(texts) > MOST_MADE:
        file.fault(key, f'"{key}" has {len(texts)} lines. Use at most {MOST_MADE}.')
    for text in texts[:MOST_MADE] if file.sound else ():
        if fault := fault_of_a_line(text, code):
            file.fault(key, f"in {quoted(text)}, {fault.message}")
    return texts


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())


def _evenly_indented(program: Program) -> list[str]:
    """Return a program's lines with four spaces to a step, if it was typed with other indents."""
    lines = program.lines
    margins = {_margin(line) for line in lines if without_comment(line)}
    if all(margin % len(INDENT) == 0 for margin in margins):
        return lines
    even = iter(code_of(lines_of(program.code)).splitlines())
    return [
        " " * _margin(next(even)) + line.lstrip() if without_comment(line) else line
        for line in lines
    ]


def _as_a_line(typed: str, *, now: str, code: str) -> str | None:
    text = without_comment(tidied(typed)).strip()
    if text.replace(" ", "").replace("'", '"') == now.replace(" ", "").replace("'", '"'):
        return now
    return None if fault_of_a_line(text, code) else text


def _as_a_depth(typed: str) -> str | None:
    return typed if typed in DEPTHS else None
