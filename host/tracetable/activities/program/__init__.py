"""How a program is shown. PRESENTATION gathers this folder's parts."""

from collections.abc import Sequence

from tracetable.activities.common.presentation import NUMBERS, Buttons, Concept, Presentation, Slip
from tracetable.activities.program import figure, paper, showing, tabletop, words, workshop
from tracetable.language.messages import code_text
from tracetable_engine.activity import Question
from tracetable_engine.program.picture import bar_cells
from tracetable_engine.program.results import ERROR, Shows
from tracetable_engine.program.rules import ProgramRun
from tracetable_engine.program.trace import LIGHT, NEXT, PRINT, RETURN, VALUE
from tracetable_engine.program.values import WrongRule

SLIPS: dict[str, Slip] = {
    WrongRule.OLD_VALUE: Slip(
        "uses the value that a variable had before it last changed",
        "Which line set it last? Where did the old value go?",
    ),
    WrongRule.ALLOWS_EQUAL: Slip(
        "reads < as <= (or > as >=)", "Can a number be less than itself, or more?"
    ),
    WrongRule.AND_FOR_OR: Slip(
        "mixes up “and” and “or”", "Ask each half by itself. Must both be true, or just one?"
    ),
    WrongRule.LIST_FROM_ONE: Slip(
        "counts a list’s places from 1", "What is the number of the list’s first place?"
    ),
    WrongRule.RANGE_INCLUDES_END: Slip(
        "lets a range include its end", "Say the numbers of range(1, 4). Where does it stop?"
    ),
    WrongRule.RANGE_FROM_ONE: Slip(
        "starts range(n) at 1", "With only one number in its brackets, where does a range start?"
    ),
    WrongRule.BOTH_BRANCHES: Slip(
        "runs the else as well as the if", "The test was true. When does the else run?"
    ),
    WrongRule.LOOPS_ONCE: Slip(
        "goes round a loop only once", "The indented lines are done. Which line do they belong to?"
    ),
    WrongRule.SWAP_LOSES_ONE: Slip(
        "loses a number in a swap", "Which two numbers are on the right, before anything changes?"
    ),
    WrongRule.X_FOR_Y: Slip(
        "goes up first and then across, in light(x, y)", "Which number says how far across?"
    ),
}
WORDS = words.ProgramWords()
SHORT = 4  # letters in an answer that fits a number's button
TWO_ROWS = 6  # pictures, at three to a row


def buttons(run: ProgramRun, question: Question) -> Buttons:
    icons = {it: icon for it in question.choices if (icon := WORDS.icon(question, it))}
    if icons:
        return Buttons("pictures" if question.choices[TWO_ROWS:] else "roomy pictures", icons)
    if question.name == NEXT:
        numbers = filter(str.isdecimal, question.choices)
        lines = {n: code_text(run.program.lines[int(n) - 1].strip()) for n in numbers}
        return Buttons("phrases", notes=lines)
    if question.name != LIGHT and max(map(len, question.choices)) <= SHORT:
        return NUMBERS
    is_wordy = sum(map(len, question.choices)) > 2 * SHORT * len(question.choices)
    return Buttons("crowded phrases" if is_wordy else "phrases")


def concept(question: Question) -> Concept:
    """What one question practises, which depends on its line."""
    about, first = question.about, question.about["code"].split()[0]
    if question.name in (LIGHT, PRINT):
        return Concept.OUTPUT
    if question.name == VALUE and (about["function"] or about["name"] == RETURN):
        return Concept.PROCEDURE
    if "[" in about["code"]:
        return Concept.LIST
    if first in ("for", "while"):
        return Concept.LOOP
    if question.name == VALUE:
        return Concept.VALUE
    if first in ("if", "elif") or not (right := str(question.right)).isdecimal():
        return Concept.CONDITION
    return Concept.LOOP if int(right) < int(about["line"]) else Concept.CONDITION


def round_concept(steps: Sequence[tuple[ProgramRun, Question]]) -> Concept:
    """A run is about the most advanced thing that it has."""
    views = [run.view for run, _ in steps]
    words = {question.about["code"].split()[0] for _, question in steps}
    found = {
        Concept.LIST: any(view.bars for view in views),
        Concept.PROCEDURE: any(view.function for view in views),
        Concept.CONDITION: "if" in words,
        Concept.LOOP: bool(words & {"for", "while"}),
    }
    return next((concept for concept, is_met in found.items() if is_met), Concept.VALUE)


PRESENTATION = Presentation(
    name="Python",  # in every language
    rule_in_full=(
        "Lines run from the top. Read = as “becomes”. Indented lines belong to the if, loop or def "
        "above them. light(x, y) lights column x of row y, from the bottom left. A round is a run."
    ),
    words=WORDS,
    workshop=workshop.ProgramWorkshopWords(),
    tabletop=tabletop.ProgramTabletop(),
    pictures=paper.PICTURES,
    slips=SLIPS,
    concepts=dict.fromkeys((NEXT, VALUE, LIGHT, PRINT), concept),
    round_concept=round_concept,
    drawing={
        "figure_of": figure.figure_of,
        "figure_to_write_in": figure.figure_to_write_in,
        "has_bars": figure.has_bars,
        "in_columns": figure.in_columns,
        "values_in_view": showing.values_in_view,
        "most_values": showing.most_values,
        "OUTPUT": words.OUTPUT,
        "code_text": code_text,
        "bar_cells": bar_cells,
        "watched_for": figure.watched_for,
        "Shows": Shows,
        "ERROR": ERROR,
    },
    buttons=buttons,
    key=paper.key,
    sheet=paper.sheet,
    glyphs=showing.glyphs,
    legend=showing.legend,
)
