"""What a program says in Mend and Make: its parts, its tools, and how a run missed its goal."""

import ast
from typing import ClassVar

from tracetable.activities.common.words import WorkshopWords
from tracetable.activities.program.words import (
    COLOURS,
    LINE,
    NUMBERED,
    depth_of,
    given,
    numbered_line,
    output,
    place,
)
from tracetable.language.messages import Text, _, code_text, pgettext, sentences
from tracetable_engine.activity import Question
from tracetable_engine.program.building import line_number, literals_of
from tracetable_engine.program.goals import Goal, Lit
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.lines import lines_of
from tracetable_engine.program.listing import Cause, CodeFault, parsed
from tracetable_engine.program.rules import ProgramRun
from tracetable_engine.program.trace import View
from tracetable_engine.workshop import MORE, RUN

CAUSES = {
    Cause.OTHER: _("Python cannot do line {line} here."),
    Cause.UNREADABLE: _("Line {line} does not fit after the line above it."),
    Cause.EMPTY_BLOCK: _("Line {about} ends in a colon, so it needs an indented line below it."),
    Cause.INDENT: _("Line {line} does not line up with the lines above it."),
    Cause.NO_VALUE: _("Line {line} uses {about}, which has no value yet."),
    Cause.NO_DEF: _("Line {line} calls {about}, which needs its def first."),
    Cause.NO_INPUT: _("Line {line} asks for an input, and none is left."),
    Cause.NO_PLACE: _("Line {line} wants place {about}, and the list has no such place."),
    Cause.OFF_THE_GRID: _("Line {line} tries {about}, which is off the grid."),
    Cause.BY_ZERO: _("Line {line} divides by 0."),
    Cause.TOO_LARGE: _("The number in line {line} grows too large."),
    Cause.TOO_MANY_VARIABLES: _("Line {line} has a fifth variable, and there is room for four."),
    Cause.ENDLESS: _("It goes round and round, and never stops."),
}
WAYS = {
    "out": pgettext("where a line of code moves", "less indent"),
    "up": pgettext("where a line of code moves", "up"),
    "down": pgettext("where a line of code moves", "down"),
    "in": pgettext("where a line of code moves", "more indent"),
}
LONGEST_OUTPUT = 8  # printed lines that are told
EXCERPT = 26  # letters of a line of code


class ProgramWorkshopWords(WorkshopWords[Program, ProgramRun]):
    asks: ClassVar = {
        "literal": _("Which number or colour in it?"),
        "number": _("Which number shall it be?"),
        "colour": _("Which colour shall it be?"),
        "way": _("Which way shall it move?"),
    }
    places: ClassVar = {
        "add": _("Which line shall we add?"),
        "change": _("Which line shall we change?"),
        "move": _("Which line shall we move?"),
        "remove": _("Which line shall we take out?"),
    }
    tools: ClassVar = {
        "add": _("add a line"),
        "change": _("a number or colour"),
        "move": _("move or indent a line"),
        "remove": _("take a line out"),
        RUN: _("watch it run"),
    }
    in_phrases: ClassVar = {"place", "option", "literal"}
    on_paper = _("Write your program in the empty box. You may change any number or colour.")

    def choice(self, draft: Program, question: Question, choice: str) -> Text:
        if choice == MORE:
            return _("more…")
        if question.name == "literal":
            return code_text(literals_of(lines_of(draft.code), choice)[choice].line_with("?"))
        if question.name == "place" and question.about["part"] != "add":
            number = line_number(choice)
            return code_text(f"{number}: {draft.lines[number - 1].strip()}")
        return {**WAYS, **COLOURS}.get(choice) or code_text(choice)

    def in_hand(self, question: Question, *, brief: bool) -> Text:
        """The line, with a ? for the number or colour that is being changed."""
        if question.name not in ("way", "number", "colour"):
            return ""
        lines, picked = lines_of(question.draft.code), question.about["picked"]
        code = lines[line_number(picked) - 1].text
        if question.name != "way":
            literals = literals_of(lines, picked)
            code = (literals.get(picked) or next(iter(literals.values()))).line_with("?")
        code = _excerpt(code) if brief else code
        return NUMBERED.filled(line=line_number(picked), code=code_text(code))

    def part(self, draft: Program, part: str) -> Text:
        number = line_number(part)
        if part.startswith("indent"):
            return _("the indent of line {line}", line=number)
        return LINE.filled(number=number)

    def option(self, draft: Program, part: str, option: str) -> Text:
        if not part.startswith("indent"):
            return code_text(option)
        return _indent(int(option))

    def news(self, before: Program, after: Program) -> Text:
        """Each line that is new, for the trio at a real table to write down."""
        was, now = before.lines, after.lines
        new = [number for number, line in enumerate(now, 1) if [line] != was[number - 1 : number]]
        if len(now) < len(was):
            return _("Line {line} is gone.", line=min(new, default=len(was)))
        return sentences(_with_its_indent(after, number) for number in new)

    def misses(self, run: ProgramRun, *, brief: bool) -> list[Text]:
        goal = run.goal
        if not run.instead and (fault := run.trace.fault):
            told = [_cause(fault)]
        else:
            told = [_miss(name, goal, run.view) for name in goal.misses(run.view)]
            if told and not run.trace.fault and (idle := _never_called(run)):
                told.insert(0, idle)
        which = given(run.inputs) if run.program.inputs[1:] else ""
        return [sentences([which, *told[:1]]), *([] if brief else told[1:])]


def _indent(depth: int) -> Text:
    return _("indent {depth}", depth=depth) if depth else _("no indent")


def _with_its_indent(program: Program, number: int) -> Text:
    indent = _indent(depth_of(program.lines[number - 1]))
    return _("{line} ({indent}).", line=numbered_line(program, number), indent=indent)


def _never_called(run: ProgramRun) -> Text:
    defs = (it for it in parsed(run.program.code).body if isinstance(it, ast.FunctionDef))
    idle = next((it.name for it in defs if it.body[0].lineno not in run.trace.lines), "")
    return idle and _("No line that runs calls {name}.", name=code_text(idle))


def _excerpt(code: str) -> str:
    """Return as much of a line as the caption has room for, with any ? in it."""
    words = code.split()
    while len(" ".join(words)) > EXCERPT and words[1:]:
        words.pop(0 if "?" in words[-1] else -1)
    kept = " ".join(words)
    return "…" * (not code.startswith(kept)) + kept + "…" * (not code.endswith(kept))


def _cause(fault: CodeFault) -> Text:
    return CAUSES[fault.cause].filled(line=fault.line, about=code_text(fault.about))


def _miss(name: str, goal: Goal, end: View) -> Text:
    match name:
        case "lit":
            return _first_wrong_light(end.lit, goal.lit or ())
        case "printed":
            printed = [*end.printed[:LONGEST_OUTPUT], *["…"] * bool(end.printed[LONGEST_OUTPUT:])]
            now, wanted = output(printed), output(goal.printed or ())
            return _("Output: {now}. Goal: {goal}.", now=now, goal=wanted)
        case "bars":
            now, wanted = (code_text(str(list(it or ()))) for it in (end.bars, goal.bars))
            return _("The list: {now}. Goal: {goal}.", now=now, goal=wanted)
        case "lights":
            return _(
                "Lights: {now}. Goal: {goal} or more.", now=len(end.lit), goal=goal.lights or 0
            )
    colours = len({colour for _cell, colour in end.lit})
    return _("Colours: {now}. Goal: {goal} or more.", now=colours, goal=goal.colours or 0)


def _first_wrong_light(lit: Lit, goal: Lit) -> Text:
    now, wanted = dict(lit), dict(goal)
    cell = min(cell for cell, _colour in {*lit} ^ {*goal})
    if cell not in now:
        return _("The light at {place} should be on.", place=place(cell))
    if cell not in wanted:
        return _("The light at {place} should be off.", place=place(cell))
    return _("The light at {place} has the wrong colour.", place=place(cell))
