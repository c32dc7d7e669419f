"""What stands beside a program's listing: its values on a board, and its lights on a terminal."""

from tracetable.activities.program.words import aims_of, given, variables_in
from tracetable.language.messages import Text, _, code_text
from tracetable_engine.board import Cell
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.machine import trace_of
from tracetable_engine.program.rules import ProgramRun


def values_in_view(run: ProgramRun) -> list[tuple[str, Text]]:
    """What a board shows beside the listing: each `note`, `goal`, `variable` and `remark`."""
    view = run.view
    function = view.function and _("in {function}", function=code_text(view.function))
    notes = [("note", note) for note in (given(run.inputs), function) if note]
    notes += [("goal", _("Goal: {aim}", aim=aim)) for aim in aims_of(run.goal._replace(lit=None))]
    remarks = [("remark", _("Faded: the last run"))] * run.shows_the_last_run
    return [*notes, *(("variable", text) for text in variables_in(view)), *remarks]


def most_values(program: Program) -> int:
    """How many of those a board keeps room for, so that nothing on it moves as it runs."""
    traces = [trace_of(program.code, inputs) for inputs in program.inputs]
    views = [view for it in traces for view in (it.end, *(step.view for step in it.steps))]
    aims = max(len(aims_of(goal._replace(lit=None))) for _inputs, goal in program.runs)
    own = max(len(view.variables) + bool(view.function) for view in views)
    return any(program.inputs) + aims + own


def glyphs(run: ProgramRun) -> dict[Cell, Text]:
    """The lights on a terminal, each as its colour's initial."""
    return {cell: colour[0].upper() for cell, colour in run.screen.lit}


def legend(run: ProgramRun) -> list[Text]:
    """The listing with its running line marked, for a terminal."""
    at, lines = run.view.line if run.step else 0, enumerate(run.program.lines, 1)
    listing = [code_text(f"{'>' if n == at else ' '}{n:2} {line}") for n, line in lines]
    return [*listing, *filter(None, [given(run.inputs)])]
