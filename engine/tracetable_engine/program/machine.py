"""Runs a program line by line, and stops to ask at each thing that a trio would do for it.

It goes on with whatever answer it gets. So the same machine runs a program by Python's rules, by a
wrong rule, or as a trio traced it, slips and all.
"""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from tracetable_engine.board import CELLS, SIDE, Cell
from tracetable_engine.program.listing import Cause, CodeFault, parsed
from tracetable_engine.program.subset import faults_of_code, locals_of
from tracetable_engine.program.trace import (
    END,
    LIGHT,
    NEXT,
    PRINT,
    RETURN,
    VALUE,
    Step,
    Trace,
    View,
)
from tracetable_engine.program.values import (
    COLOURS,
    Calculator,
    Value,
    WrongRule,
    as_a_number,
    is_pure,
    wrong_rules_for,
)
from tracetable_engine.reading.faults import either, quoted

MOST_LINES_RUN, DEEPEST_CALL = 1000, 10
KEPT_OF_A_FAILURE = 100  # steps after its last slip. Nobody traces so far, and they fill memory
Answerer = Callable[[int, Step], str]  # is given how many questions came before


@lru_cache(maxsize=256)
def trace_of(code: str, inputs: tuple[int, ...], slips: tuple[tuple[int, str], ...] = ()) -> Trace:
    """Run any code. `slips` are wrong answers, each after so many others."""
    given = dict(slips)
    trace = _checked_run(code, inputs, lambda count, step: given.get(count, step.right))
    kept = max(given, default=0) + KEPT_OF_A_FAILURE if trace.fault else None
    return trace._replace(steps=trace.steps[:kept])


def outcome_of(code: str, inputs: Sequence[int]) -> Trace:
    """Run any code for its end alone. The trace has no steps."""
    return _checked_run(code, inputs, None)


def _checked_run(code: str, inputs: Sequence[int], answer: Answerer | None) -> Trace:
    """Code that is not Python, or lies outside our part of it, stops before its first line."""
    if faults := [it for it in faults_of_code(code) if not it.is_a_missing_name]:
        return Trace((), View(faults[0].line, "", (), (), (), ()), (), faults[0])
    return run(parsed(code), inputs, answer)


def by_a_wrong_rule(code: str, inputs: Sequence[int], rule: WrongRule) -> Trace:
    """Run a program as one who always follows this rule would."""
    begun_at_one = set[int]()  # as whoever begins range(3) with 1 still goes round three times

    def answer(_: int, step: Step) -> str:
        held = {rule, *[WrongRule.RANGE_INCLUDES_END] * (step.view.line in begun_at_one)}
        said = next((choice for choice, slip in step.slips.items() if slip in held), step.right)
        if step.slips.get(said) is WrongRule.RANGE_FROM_ONE:
            begun_at_one.add(step.view.line)
        return said

    return run(parsed(code), inputs, answer)


def run(
    tree: ast.Module,
    inputs: Sequence[int],
    answer: Answerer | None = None,
    most_lines: int = MOST_LINES_RUN,
) -> Trace:
    """Run a program. With nobody to answer, it asks nothing, which is much quicker."""
    machine, fault = _Machine(inputs, answer, most_lines), None
    try:
        machine.block(tree.body, END)
    except CodeFault as stop:
        fault = stop.with_traceback(None)
    is_endless = len(machine.lines) > most_lines
    return Trace(tuple(machine.steps), machine.view(), tuple(machine.lines), fault, is_endless)


class _Returned(Exception):
    def __init__(self, value: Value | None) -> None:
        self.value = value


@dataclass
class _Frame:
    function: ast.FunctionDef | None = None
    own_names: Sequence[str] = ()
    values: dict[str, Value] = field(default_factory=dict)
    old_values: dict[str, Value] = field(default_factory=dict)


class _Machine:
    def __init__(self, inputs: Sequence[int], answer: Answerer | None, most_lines: int) -> None:
        self.steps, self.lines, self._most_lines = list[Step](), list[int](), most_lines
        self._inputs, self._answer, self._python = [*inputs], answer, Calculator(self)
        self._frames, self._functions = [_Frame()], dict[str, ast.FunctionDef]()
        self._list: list[int] = []
        self._lit: tuple[tuple[Cell, str], ...] = ()
        self._printed: tuple[str, ...] = ()
        self._held: View | None = None  # what the trio sees all through a swap
        self._line, self._row, self._has_a_row = 1, 0, False

    def view(self) -> View:
        top, frame = self._frames[0], self._frames[-1]
        read = _names_in(frame.function).difference(frame.own_names) if frame.function else ()
        values = {name: value for name, value in top.values.items() if name in read} | frame.values
        variables = tuple((n, tuple(v) if isinstance(v, list) else v) for n, v in values.items())
        function = frame.function.name if frame.function else ""
        return View(self._line, function, variables, tuple(self._list), self._lit, self._printed)

    # Statements. `after` is where the reader goes when one is done.

    def block(self, body: list[ast.stmt], after: str) -> None:
        for statement, following in zip(body, [*map(_label, body[1:]), after], strict=False):
            self._statement(statement, following)

    def _statement(self, node: ast.stmt, after: str) -> None:
        self._reach(node)
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                self._swap(targets, values)
            case ast.Assign([target], value):
                self._assign(target, value)
            case ast.AugAssign(target):
                self._assign(target, _spelt_out(node))
            case ast.If(test, body, otherwise):
                other_way = _label(otherwise[0]) if otherwise else after
                if is_true := self._passes(test, _label(body[0]), other_way):
                    self.block(body, after)
                rule = WrongRule.BOTH_BRANCHES
                if otherwise and (not is_true or self._strays(other_way, after, rule)):
                    self.block(otherwise, after)
            case ast.While(test, body):
                self._loop(node, after, lambda: self._passes(test, _label(body[0]), after))
            case ast.For():
                self._for(node, after)
            case ast.FunctionDef(name):
                self._functions[name] = node
            case ast.Return(value):
                returned = self._said(RETURN, value, self._python.value(value)) if value else None
                raise _Returned(returned)
            case ast.Expr(ast.Call(ast.Name("print"), parts)):
                self._print(parts)
            case ast.Expr(ast.Call(ast.Name("light"), [x, y, *colour])):
                self._light(x, y, colour)
            case ast.Expr(ast.Call() as call):
                self.call(call)

    def _reach(self, node: ast.stmt) -> None:
        self._line, self._has_a_row = node.lineno, False
        self.lines.append(node.lineno)
        if len(self.lines) > self._most_lines:
            cause = f"it is still going after {self._most_lines:,} lines, so it may never end"
            message = f"{cause}. Make its loop stop, or go round less often."
            raise CodeFault(node.lineno, message, Cause.ENDLESS)

    def _assign(self, target: ast.expr, node: ast.expr) -> None:
        value = self._python.value(node)
        self._store(target, self._said(self._name_of(target), node, value))

    def _swap(self, targets: list[ast.expr], nodes: list[ast.expr]) -> None:
        first, second = map(self._python.value, nodes)
        slips = self._slips([nodes[1]], lambda it: it.value(nodes[1]))
        self._held = self.view()  # both are worked out from the values before either changes
        self._store(targets[0], self._said(self._name_of(targets[0]), nodes[0], first))
        if wrong_rules_for(nodes[1]):
            with suppress(CodeFault):
                slips[str(self._python.value(nodes[1]))] = WrongRule.SWAP_LOSES_ONE
        self._store(targets[1], self._said(self._name_of(targets[1]), nodes[1], second, slips))
        self._held = None

    def _name_of(self, target: ast.expr) -> str:
        """Return a variable's name, or a place in the list with its number worked out."""
        if isinstance(target, ast.Subscript):
            return f"{ast.unparse(target.value)}[{self._python.place(target)[1]}]"
        assert isinstance(target, ast.Name)
        return target.id

    def _store(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Subscript):
            numbers, place = self._python.place(target)
            numbers[place] = as_a_number(value, target)
            return
        frame, name = self._frames[-1], self._name_of(target)
        if name in frame.values:
            frame.old_values[name] = frame.values[name]
        frame.values[name] = value
        if isinstance(value, list):
            self._list = value

    def _loop(self, node: ast.While | ast.For, after: str, goes_round: Callable[[], bool]) -> None:
        """The reader is asked for the way back only once, as it is the same each time."""
        is_the_first = True
        while goes_round():
            self.block(node.body, _label(node))
            if is_the_first and not self._has_said_the_way():
                if self._strays(after, _label(node), WrongRule.LOOPS_ONCE):
                    return
                is_the_first = False
            self._reach(node)

    def _for(self, node: ast.For, after: str) -> None:
        assert isinstance(node.iter, ast.Call)
        numbers = [int(self._python.number(it)) for it in node.iter.args]
        coming, stop, stride = (*([0] if len(numbers) == 1 else []), *numbers, 1)[:3]
        if not stride:
            raise CodeFault(node.lineno, "this range goes up in steps of 0. Use 1 or more.")
        slips = {"1": WrongRule.RANGE_FROM_ONE} if len(numbers) == 1 else {}
        name = self._name_of(node.target)

        def goes_round() -> bool:
            nonlocal coming, slips
            body, left = _label(node.body[0]), len(range(coming, stop, stride))
            one_more = {body: WrongRule.RANGE_INCLUDES_END} if coming == stop else {}
            if self._go(body if left else after, (body, after), one_more, left > 1, name) == after:
                return False
            said = self._said(name, node.target, coming, slips)
            self._store(node.target, said)
            coming, slips = as_a_number(said, node.target) + stride, {}
            return True

        self._loop(node, after, goes_round)

    def _print(self, parts: list[ast.expr]) -> None:
        def text(calculator: Calculator) -> str:
            return " ".join(map(str, [calculator.value(part) for part in parts]))

        right, is_plain = text(self._python), all(map(_is_plain, parts))
        slips, choices = self._slips(parts, text), (right,) * is_plain
        said = self._ask(PRINT, right, choices, slips, is_plain=is_plain)
        self._printed = (*self._printed, said)

    def _light(self, x: ast.expr, y: ast.expr, more: list[ast.expr]) -> None:
        def cell(calculator: Calculator) -> Cell:
            across, up = calculator.number(x), calculator.number(y)
            if not (1 <= across <= SIDE and 1 <= up <= SIDE):
                call = f"light({across}, {up})"
                message = f"{call} is off the grid. Keep x and y within 1 to {SIDE}."
                raise CodeFault(x.lineno, message, Cause.OFF_THE_GRID, call)
            return Cell(across - 1, up - 1)

        right, colour = cell(self._python), self._python.value(more[0]) if more else COLOURS[0]
        if colour not in COLOURS:
            raise CodeFault(x.lineno, f"{colour} is no colour. Use {either(COLOURS)}, in quotes.")
        slips = self._slips([x, y], cell) | {str(Cell(*right[::-1])): WrongRule.X_FOR_Y}
        said = CELLS[self._ask(LIGHT, str(right), (), slips, {"colour": str(colour)})]
        self._lit = (*(it for it in self._lit if it[0] != said), (said, str(colour)))

    # What an expression can reach

    def look_up(self, name: ast.Name, *, old: bool) -> Value:
        frame = self._frames[-1] if name.id in self._frames[-1].own_names else self._frames[0]
        if name.id not in frame.values:
            is_hidden = name.id in self._frames[0].values
            mend = "Pass it in to the def." if is_hidden else "Give it one on an earlier line."
            message = f"{quoted(name.id)} has no value here yet. {mend}"
            raise CodeFault(name.lineno, message, Cause.NO_VALUE, name.id)
        return (
            frame.old_values.get(name.id, frame.values[name.id]) if old else frame.values[name.id]
        )

    def call(self, node: ast.Call) -> Value | None:
        line, name = node.lineno, ast.unparse(node.func)
        if name == "int":
            if not self._inputs:
                mend = "Give each run a number for each input, as in inputs = [[3, 4], [5, 1]]."
                message = f"there is no input left for this line. {mend}"
                raise CodeFault(line, message, Cause.NO_INPUT)
            return self._inputs.pop(0)
        if not (function := self._functions.get(name)):
            message = f"{quoted(name)} is used before its def. Move the def up."
            raise CodeFault(line, message, Cause.NO_DEF, name)
        if len(self._frames) > DEEPEST_CALL:
            raise CodeFault(line, f"calls go more than {DEEPEST_CALL} deep here. Use a loop.")
        frame, values = _Frame(function, locals_of(function)), [*map(self._python.value, node.args)]
        for parameter, given, value in zip(function.args.args, node.args, values, strict=True):
            frame.values[parameter.arg] = self._said(parameter.arg, given, value, function=name)
        self._frames.append(frame)
        returned = None
        try:
            self.block(function.body, RETURN)
        except _Returned as signal:
            returned = signal.value
        self._frames.pop()
        self._line, self._has_a_row = line, False
        return returned

    # Questions

    def _passes(self, test: ast.expr, yes: str, no: str) -> bool:
        def way(calculator: Calculator) -> str:
            return yes if calculator.value(test) else no

        right = way(self._python)
        return self._go(right, (yes, no), self._slips([test], way), _is_plain(test)) == yes

    def _strays(self, wrong: str, right: str, rule: WrongRule) -> bool:
        """Ask the way on from the end of a block. Return whether the reader took the wrong one."""
        return (
            not self._has_said_the_way() and self._go(right, (wrong, right), {wrong: rule}) == wrong
        )

    def _has_said_the_way(self) -> bool:
        """Whether the reader has just said where this line leads, as after a test that failed."""
        return self._has_a_row and self.steps[-1].name == NEXT

    def _go(
        self,
        right: str,
        ways: Iterable[str],
        slips: Mapping[str, WrongRule],
        is_plain: bool = False,
        counter: str = "",
    ) -> str:
        """Ask which line runs next. `counter` is the variable of the `for` that decides it."""
        in_order = sorted(ways, key=lambda way: int(way) if way.isdecimal() else MOST_LINES_RUN)
        about = {"counter": counter} if counter else {}
        return self._ask(NEXT, right, tuple(in_order), slips, about, is_plain=is_plain)

    def _said(
        self,
        name: str,
        node: ast.expr,
        value: Value,
        slips: Mapping[str, WrongRule] | None = None,
        function: str = "",
    ) -> Value:
        """Ask what a variable becomes, and return the keeper's answer."""
        right = str(value)
        if slips is None:
            slips = self._slips([node], lambda it: it.value(node))
        kinds = {bool: ("True", "False"), str: COLOURS, list: (right,)}
        choices = kinds.get(type(value), ())
        possible = {it: rule for it, rule in slips.items() if _fits(it, choices)}
        about = {"name": name, "function": function}
        said = self._ask(VALUE, right, choices, possible, about, is_plain=_is_plain(node))
        if said == right:
            return value
        return said == "True" if isinstance(value, bool) else said if choices else int(said)

    def _slips(
        self, nodes: list[ast.expr], work_out: Callable[[Calculator], object]
    ) -> dict[str, WrongRule]:
        slips = {}
        if self._answer and all(map(is_pure, nodes)):
            for rule in sorted(
                {rule for node in nodes for rule in wrong_rules_for(node)}, key=_ORDER
            ):
                with suppress(CodeFault):
                    slips[str(work_out(Calculator(self, rule)))] = rule
        return slips

    def _ask(
        self,
        name: str,
        right: str,
        choices: tuple[str, ...],
        slips: Mapping[str, WrongRule],
        about: Mapping[str, str] | None = None,
        *,
        is_plain: bool = False,
    ) -> str:
        if not self._answer:
            return right
        self._row, self._has_a_row = self._row + (not self._has_a_row), True
        wrong = {choice: rule for choice, rule in slips.items() if choice != right}
        view = self._held or self.view()
        step = Step(self._row, view, name, right, choices, wrong, about or {}, is_plain)
        self.steps.append(step._replace(lines_run=len(self.lines)))
        return self._answer(len(self.steps) - 1, step)


_ORDER = [*WrongRule].index


def _label(statement: ast.stmt) -> str:
    return str(statement.lineno)


def _fits(choice: str, choices: tuple[str, ...]) -> bool:
    return choice in choices if choices else choice.lstrip("-").isdecimal()


def _is_plain(node: ast.expr) -> bool:
    """Whether its value is written there, is an input, or has just been given back by a call."""
    match node:
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()) | ast.List():
            return True
    return isinstance(node, ast.Call) and not is_pure(node)


@lru_cache(maxsize=256)
def _spelt_out(node: ast.AugAssign) -> ast.expr:
    """Return the `n + 2` of `n += 2`."""
    return ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)


@lru_cache(maxsize=256)
def _names_in(function: ast.FunctionDef) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(function) if isinstance(node, ast.Name))
