"""What a program says to pupils as they run it: on a page, on the caption, aloud, on a terminal."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import ClassVar

from tracetable.activities.common.pictures import Icon
from tracetable.activities.common.words import NEVER_STOPS, Role, Row, Words
from tracetable.activities.program.figure import watched_for
from tracetable.activities.program.outcomes import lines_in, picture_of, watched_in
from tracetable.language.messages import (
    Series,
    Text,
    _,
    code_text,
    listed,
    ngettext,
    pgettext,
    sentences,
)
from tracetable_engine.activity import NEVER, OUTCOME, Question
from tracetable_engine.board import CELLS, Cell
from tracetable_engine.program.goals import Goal, Lit
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.lines import without_comment
from tracetable_engine.program.results import ERROR, Shows
from tracetable_engine.program.rules import ProgramRun
from tracetable_engine.program.trace import END, LIGHT, NEXT, PRINT, RETURN, VALUE, View

OUTPUT = pgettext("what a program has printed", "output")
NOTHING = pgettext("what a program prints", "nothing")
LINE = _("line {number}")
NUMBERED = _("Line {line}: {code}")
FAILS = _("it stops with an error")
COLOURS = {
    "red": pgettext("a light’s colour", "Red"),
    "blue": pgettext("a light’s colour", "Blue"),
    "yellow": pgettext("a light’s colour", "Yellow"),
    "green": pgettext("a light’s colour", "Green"),
    "white": pgettext("a light’s colour", "White"),
}
WAYS_ON = {END: _("the end"), RETURN: _("back to the call"), ERROR: FAILS}
QUESTIONS = {
    NEXT: _("After line {line}, which line runs next?"),
    VALUE: _("Line {line}: what does {name} become?"),
    LIGHT: _("Line {line}: which light comes on?"),
    PRINT: _("Line {line}: what does it print?"),
}
PASSED, RETURNED = (
    _("Line {line}: what does {name} start as, in {function}?"),
    _("Line {line}: what does it give back?"),
)
GOES_ROUND, GOES_ROUND_BRIEFLY = (
    _("Line {line}: is there a next {counter}? So which line runs?"),
    _("Line {line}: a next {counter}? Then which line?"),
)
BRIEFLY = {
    NEXT: _("Line {line}, then which?"),
    VALUE: _("Line {line}: {name} = ?"),
    RETURN: _("Line {line} gives back?"),
    LIGHT: _("Line {line}: which light?"),
    PRINT: _("Line {line} prints what?"),
}
PREDICTIONS_BRIEFLY = {
    Shows.PICTURE: _("Which picture?"),
    Shows.OUTPUT: _("What will it print?"),
    Shows.LIST: _("The list at the end?"),
    Shows.VARIABLES: _("Values at the end?"),
}
PREDICTIONS = {
    Shows.PICTURE: _("Which picture will it draw?"),
    Shows.OUTPUT: _("What will it print?"),
    Shows.LIST: _("What will the list be at the end?"),
    Shows.VARIABLES: _("What will the variables be at the end?"),
}


def place(cell: Cell) -> Text:
    """A light as `light` counts it."""
    return code_text(f"x\u00a0{cell.column + 1}, y\u00a0{cell.row + 1}")


def given(inputs: str | Iterable[int]) -> Text:
    numbers = inputs.split(", ") if isinstance(inputs, str) else map(str, inputs)
    said = listed(map(code_text, numbers))
    return said and _("Input: {numbers}.", numbers=said)


def _gaps(question: Question) -> dict[str, Text]:
    return {gap: code_text(text) for gap, text in question.about.items()}


def _assignments(view: View) -> list[str]:
    shown = ((name, [*it] if isinstance(it, tuple) else it) for name, it in view.variables)
    return [f"{name} = {value!r}".replace("'", '"') for name, value in shown]


def variables_in(view: View) -> list[Text]:
    return [*map(code_text, _assignments(view))]


def _picture(lit: Lit) -> Text:
    """A picture for a listener: each colour's lights, a row at a time."""
    row = pgettext("the lights of one colour in one row", "{colour} at y {y}: x {xs}.")
    in_order = sorted(lit, key=lambda it: (it[1], it[0].row, it[0].column))
    return sentences(
        row.filled(colour=COLOURS[colour], y=y + 1, xs=listed(str(c.column + 1) for c, _ in same))
        for (colour, y), same in groupby(in_order, key=lambda it: (it[1], it[0].row))
    ) or _("No light is on.")


def output(printed: Iterable[str]) -> Text:
    return listed(map(code_text, printed)) or NOTHING


def _has_printed(view: View) -> Text:
    return _("Output: {lines}.", lines=output(view.printed)) if view.printed else ""


def result_in_full(view: View) -> Text:
    drawn = _picture(view.lit) if view.lit else ""
    return sentences([_has_printed(view), drawn]) or listed(variables_in(view))


def _outcome(question: Question, choice: str) -> Text:
    if choice in (NEVER, ERROR):
        return NEVER_STOPS if choice == NEVER else FAILS
    if (watched := watched_in(question)) is not Shows.PICTURE:
        return output(lines_in(choice)) if watched is Shows.OUTPUT else code_text(choice)
    pictures = [it for it in question.choices if it not in (NEVER, ERROR)]
    if choice not in pictures:
        return _("another picture")
    # A real table's dark grid would look broken, unless the caption says that it is meant.
    name = _("picture {number}") if picture_of(question, choice) else _("picture {number}: dark")
    return name.filled(number=pictures.index(choice) + 1)


def numbered_line(program: Program, number: int) -> Text:
    code = code_text("".join(program.lines[number - 1 : number]).strip())
    return NUMBERED.filled(line=number, code=code)


def depth_of(line: str) -> int:
    return (len(line) - len(line.lstrip()) + 3) // 4


def line_in_full(program: Program, number: int) -> Text:
    """A line with how far it is indented, since that cannot be heard."""
    depth = depth_of(program.lines[number - 1])
    return sentences(
        [_("Indent {depth}.", depth=depth) if depth else "", numbered_line(program, number)]
    )


def aims_of(goal: Goal) -> list[Text]:
    """Each part of one run's goal, in a few words."""
    lights = ngettext("{count} light or more", "{count} lights or more", goal.lights or 0)
    colours = ngettext("{count} colour or more", "{count} colours or more", goal.colours or 0)
    aims = [
        (goal.lit, _("the marked picture")),
        (goal.printed, _("output {lines}", lines=output(goal.printed or ()))),
        (goal.bars, code_text(str(list(goal.bars or ())))),
        (goal.lights, lights),
        (goal.colours, colours),
    ]
    return [aim for wanted, aim in aims if wanted is not None]


def goal_for(inputs: Iterable[int], goal: Goal) -> Text:
    numbers = listed(code_text(str(number)) for number in inputs)
    return _("Goal for input {numbers}: {aims}.", numbers=numbers, aims=listed(aims_of(goal)))


def _one_by_one(parts: Iterable[Text]) -> Text:
    """Sentences that end in code, and so have no full stop of their own."""
    said = tuple(filter(None, parts))
    return Series(said, ". ") if said else ""


class ProgramWords(Words[Program, ProgramRun]):
    rule = _("Run one line at a time, from the top. A variable keeps only its newest value.")
    roles: ClassVar = {
        "reader": Role(_("reader"), _("You say which line runs next.")),
        "keeper": Role(_("keeper"), _("You say what a variable becomes.")),
        "painter": Role(_("painter"), _("You say what lights or prints, and each new bar.")),
    }
    columns: ClassVar = {
        "line": pgettext("a column of a program’s trace", "code line"),
        VALUE: pgettext("a column of a program’s trace", "variable"),
        LIGHT: pgettext("a column of a program’s trace", "light"),
        PRINT: OUTPUT,
        NEXT: pgettext("a column of a program’s trace", "goes to"),
    }
    telling_column = VALUE
    has_long_outcomes = True
    listed_columns: ClassVar = {VALUE}

    def columns_for(self, setup: Program) -> Mapping[str, Text]:
        watched = watched_for(setup)
        needed = {LIGHT: Shows.PICTURE in watched, PRINT: Shows.OUTPUT in watched}
        lines = map(without_comment, (*setup.lines, *setup.tray))
        needed[NEXT] = any(line.endswith(":") for line in lines)
        return {name: it for name, it in self.columns.items() if needed.get(name, True)}

    def closing(self, setup: Program) -> Text:
        return _("Which one number would you change, and what would happen then?")

    def asking(self, question: Question) -> Text:
        about = question.about
        if question.name == OUTCOME:
            return sentences([given(about["inputs"]), PREDICTIONS[watched_in(question)]])
        asked = GOES_ROUND if "counter" in about else QUESTIONS[question.name]
        if question.name == VALUE:
            asked = RETURNED if about["name"] == RETURN else PASSED if about["function"] else asked
        return asked.filled(**_gaps(question))

    def briefly(self, state: ProgramRun, question: Question) -> Text:
        """The question, and the values that its line needs, which no card can show."""
        if question.name == OUTCOME:
            return sentences([given(state.inputs), PREDICTIONS_BRIEFLY[watched_in(question)]])
        code, gaps = question.about["code"], _gaps(question)
        asked = BRIEFLY[RETURN if question.about.get("name") == RETURN else question.name]
        asked = GOES_ROUND_BRIEFLY if "counter" in gaps else asked
        names = re.findall(r"\w+", code)
        known = {it.split()[0]: it.replace(" ", "") for it in _assignments(state.view)}
        values = "\u00a0".join(known[name] for name in dict.fromkeys(names) if name in known)
        taken = given(state.inputs) if "input" in names else ""
        return sentences([asked.filled(**gaps), taken, code_text(values)])

    def aside(self, state: ProgramRun, question: Question) -> Text:
        """The line and the variables, in type that is larger than a small screen's board has."""
        if question.is_prediction or question.right is None:
            return ""
        values = ", ".join(it.replace(" ", "\u00a0") for it in _assignments(state.view))
        return code_text(" | ".join(filter(None, [question.about["code"], values])))

    def progress(self, state: ProgramRun, question: Question) -> Text:
        if (runs := len(state.program.inputs)) == 1:
            return super().progress(state, question)
        where = _("Run {run} of {runs}, step {step}")
        return where.filled(run=len(state.ends) + 1, runs=runs, step=question.number)

    def label(self, setup: Program, question: Question, choice: str) -> Text:
        if question.name == OUTCOME:
            return _outcome(question, choice)
        if question.name == NEXT:
            return WAYS_ON.get(choice) or LINE.filled(number=choice)
        return place(CELLS[choice]) if question.name == LIGHT else code_text(choice) or NOTHING

    def icon(self, question: Question, choice: str) -> Icon | None:
        lit = picture_of(question, choice)
        return None if lit is None else Icon("program", "picture", (lit,))

    def icon_in_words(self, question: Question, choice: str) -> Text:
        lit = picture_of(question, choice)
        return "" if lit is None else _picture(lit)

    def row(self, setup: Program, question: Question, choice: str) -> Row:
        if question.name not in QUESTIONS:
            return {}
        said = self.label(setup, question, choice)
        if question.name == VALUE:
            name = question.about["name"]
            said = code_text(f"{name} {choice}" if name == RETURN else f"{name} = {choice}")
            if "input(" in question.about["code"] and (run := question.about["run"]) != "1":
                said = _("{value} (run {run})", value=said, run=run)
        return {"line": question.about["line"], question.name: said}

    def in_a_line(self, row: Row) -> Text:
        goes = row.get(NEXT) and _("then {line}", line=row[NEXT])
        said = listed([*(row.get(name, "") for name in (VALUE, LIGHT, PRINT)), goes or ""])
        return NUMBERED.filled(line=row["line"], code=said)

    def summary(self, state: ProgramRun) -> Text:
        view = state.view
        values = listed(variables_in(view))
        if not state.step:
            return result_in_full(view)
        where = numbered_line(state.program, view.line) if view.line and state.program.code else ""
        return _one_by_one([where, values, _has_printed(view)])

    def facts(self, state: ProgramRun, question: Question) -> Text:
        """The lines that the reader chooses between. The running line is in the aside."""
        ways = filter(str.isdecimal, question.choices) if question.name == NEXT else ()
        return _one_by_one(numbered_line(state.program, int(number)) for number in ways)

    def layout(self, state: ProgramRun) -> list[Text]:
        """The listing, and any picture that it is to draw."""
        program, goal = state.program, state.goal.lit
        said = [line_in_full(program, n) for n, line in enumerate(program.lines, 1) if line]
        return [*said, *([_("Goal: {aim}", aim=_picture(goal))] if goal else [])]

    def goal(self, setup: Program) -> Text:
        """One sentence, or one for each run if their words differ."""
        first, *others = (listed(aims_of(goal)) for _inputs, goal in setup.runs)
        if all(aims == first for aims in others):
            return first and _("Goal: {aims}.", aims=first)
        return sentences(goal_for(*run) for run in setup.runs)

    def result(self, state: ProgramRun) -> Text:
        view = state.view
        drawn = _("Look at your picture!") if view.lit else ""
        return sentences([_has_printed(view), drawn]) or listed(variables_in(view))

    def interlude(self, state: ProgramRun) -> tuple[Text, Text]:
        return _("This run has ended."), self.result(state)

    def to_note(self, state: ProgramRun) -> Text:
        """It stands above the next run's question, so it says that it is the last run's."""
        view, last = state.view, _("Last result: {choice}.")
        if view.lit:
            lights = ngettext("{count} light", "{count} lights", len(view.lit))
            return sentences([last.filled(choice=lights), _has_printed(view)])
        if view.printed:
            return last.filled(choice=output(view.printed))
        values = code_text(str([*view.bars])) if view.bars else listed(variables_in(view))
        return values and last.filled(choice=values)

    def why_it_ended(self, state: ProgramRun) -> Text:
        if state.step or not (fault := state.trace.fault):
            return ""
        if state.trace.is_endless:
            return _("It goes round and round, and never stops.")
        return _("Python stops with an error at line {line}.", line=fault.line)
