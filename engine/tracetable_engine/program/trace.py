"""The record of one run of a program: each thing that the trio is asked, and what it sees then."""

from collections.abc import Mapping
from typing import NamedTuple

from tracetable_engine.board import Cell
from tracetable_engine.program.listing import CodeFault
from tracetable_engine.program.values import WrongRule

NEXT, VALUE, LIGHT, PRINT = "next", "value", "light", "print"  # the questions
END, RETURN = "end", "return"  # where the reader may go, other than to a line
Shown = int | str | tuple[int, ...]  # a variable's value, with a list as it was at that moment


class View(NamedTuple):
    """A program at one moment."""

    line: int
    function: str  # that the line is in, if any
    variables: tuple[tuple[str, Shown], ...]  # those in view that have a value
    bars: tuple[int, ...]  # the list
    lit: tuple[tuple[Cell, str], ...]  # with their colours, the latest last
    printed: tuple[str, ...]


class Step(NamedTuple):
    """One question of a run."""

    number: int  # its row in a written trace. One line's questions share a row
    view: View  # before it is answered
    name: str
    right: str
    choices: tuple[str, ...]  # empty where any number or cell could be offered
    slips: Mapping[str, WrongRule]  # by the wrong choice that each gives
    about: Mapping[str, str]
    is_plain: bool  # the line leaves no doubt, as `n = 3` does, or a `for` that is not near its end
    lines_run: int = 0  # how many of the trace's lines have been reached


class Trace(NamedTuple):
    steps: tuple[Step, ...]
    end: View
    lines: tuple[int, ...]  # as `sys.settrace` reports them
    fault: CodeFault | None  # that stopped it
    is_endless: bool = False
