"""Reading and writing a program lesson."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracetable_engine.activity import Json
from tracetable_engine.board import SIDE
from tracetable_engine.program.goals import Goal, write_goals
from tracetable_engine.program.listing import CodeFault, tidied
from tracetable_engine.program.machine import trace_of
from tracetable_engine.program.results import Shows
from tracetable_engine.program.subset import faults_of_code
from tracetable_engine.program.values import LARGEST
from tracetable_engine.reading.faults import quoted
from tracetable_engine.reading.section import Section

MOST_RUNS = MOST_INPUTS = SIDE
MOST_MADE = 12  # lines, in a program that a trio builds
LONG_TRACE = 60  # questions in one run


@dataclass(frozen=True)
class Program:
    code: str
    inputs: tuple[tuple[int, ...], ...] = ((),)  # for each run
    goals: tuple[Goal, ...] = ()  # for each run, in Mend and Make
    tray: tuple[str, ...] = ()  # the lines that Make offers, if not those of `code`
    spare: tuple[str, ...] = ()  # more that it offers
    most_lines: int = MOST_MADE
    at_fault: Shows | None = None  # in Mend: its picture or its output, if just one needs mending

    @property
    def runs(self) -> list[tuple[tuple[int, ...], Goal]]:
        """Each run's inputs and goal."""
        return [*zip(self.inputs, self.goals or [Goal()] * len(self.inputs), strict=True)]

    @property
    def lines(self) -> list[str]:
        return self.code.splitlines()


def read(file: Section, *, must_run: bool = True) -> Program:
    file.need("code", "a program", 'its Python, between two lines of """')
    typed = file.raw("code")
    if typed is not None and not isinstance(typed, str):
        file.fault("code", f'"code" is {quoted(typed)}. Write it between two lines of """.')
    program = Program(tidied(typed) if isinstance(typed, str) else "", _inputs(file))
    if isinstance(typed, str):
        for fault in faults_of(program, must_run=must_run and file.sound):
            # A text of several lines begins on the line after its key.
            below = fault.line if "\n" in typed else 0
            message = f"in line {fault.line} of the code, {fault.message}"
            values = {"line": fault.line, "cause": fault.message}
            file.fault("code", message, "bad-code", below=below, **values)
    return program


def _inputs(file: Section) -> tuple[tuple[int, ...], ...]:
    """Read each run's inputs. A number alone, as in `[3, 5]`, is a run with that one input."""
    runs = [
        Section(file.document, ("inputs",), {"inputs": run}).numbers("inputs", -LARGEST, LARGEST)
        for run in file.items("inputs")[: MOST_RUNS + 1]
    ]
    if len(runs) > MOST_RUNS or any(len(run) > MOST_INPUTS for run in runs):
        mend = f"Give at most {MOST_RUNS} runs, of at most {MOST_INPUTS} numbers each."
        file.fault("inputs", f"there are too many inputs. {mend}")
    return tuple(runs) or ((),)


def faults_of(program: Program, *, must_run: bool = True) -> list[CodeFault]:
    """Return what keeps a program from being a lesson: its lines' faults, or else a run's."""
    if faults := faults_of_code(program.code):
        return [*faults]
    for inputs in program.inputs if must_run else ():
        trace = trace_of(program.code, inputs)
        given = f"with the input {', '.join(map(str, inputs))}, " if inputs else ""
        if trace.fault:
            return [CodeFault(trace.fault.line, given + trace.fault.message)]
        if not trace.steps:
            return [CodeFault(1, f"{given}it does nothing. Set a variable, print, or light.")]
    return []


def write(program: Program) -> Json:
    inputs = {"inputs": [[*run] for run in program.inputs]} if program.inputs != ((),) else {}
    task = {
        "tray": [*program.tray],
        "spare": [*program.spare],
        "most_lines": program.most_lines if program.most_lines != MOST_MADE else None,
        "goal": write_goals(program.goals),
    }
    return {**inputs, "code": program.code, **{key: it for key, it in task.items() if it}}


def warnings(program: Program) -> Iterator[str]:
    traces = [trace_of(program.code, inputs) for inputs in program.inputs]
    if (longest := max(len(trace.steps) for trace in traces)) > LONG_TRACE:
        yield f"A run takes {longest} answers to trace. Use smaller numbers, or fewer times round."
    if not any(trace.end.lit or trace.end.printed or trace.end.bars for trace in traces):
        yield "It lights nothing and prints nothing. End it with a print, for pupils to predict."
