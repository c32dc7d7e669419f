"""How Find is shown: its words, its cards, its sheet and key, and its choices in the maker."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracetable.activities.common.paper import Form, Sheet, blank_form
from tracetable.activities.common.presentation import NUMBERS, Buttons, Presentation
from tracetable.activities.common.rounds import their_trace
from tracetable.activities.common.tabletop import CardLabel, ListEntry, QuestionCard, Tabletop
from tracetable.activities.common.words import PREDICTING, Role, Words
from tracetable.activities.tasks.wrapping import wrap
from tracetable.language.language import ENGLISH
from tracetable.language.messages import Text, _, sentences
from tracetable_engine.activity import LINE, PREDICTOR, Activity, Json, Question
from tracetable_engine.board import SIDE
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.find import FindState, traps

FINDING = _(
    "This is the other team’s trace. To trace it, move the pieces a step at a time, "
    "and tick each step that is right."
)
FOUND = [_("They said"), _("It should be"), _("Their wrong rule")]
WHICH_LINE = _("Which is their first wrong step?")
STEP = _("step {number}")
LINES = [CardLabel(STEP.filled(number=n)) for n in range(1, 2 * SIDE + 1)]
MOST_STEPS_OFFERED = 50


def present_find(own: Presentation) -> Presentation:
    def buttons(state: FindState, question: Question) -> Buttons:
        if question.name == LINE:
            return NUMBERS
        theirs = question.claim or question.about.get("theirs")
        notes = {theirs: _("(they said)")} if theirs else {}
        return replace(own.buttons(state.run, question), notes=notes)

    def maker_choices(traced: Activity[Any, Any], setup: Any, _options: Sequence[str]) -> Json:
        return {"slips": _possible_slips(own, traced, setup)}

    wrapped = wrap(own, FindWords(own.words), FindTabletop(), _key_note, _sheet)
    return replace(wrapped, buttons=buttons, status=_status, maker_choices=maker_choices)


class FindWords(Words[Any, FindState]):
    unchecked = _("Agree? Say so, then ●")
    ended = Words.ended  # an activity's own is about a run that reached its end

    def __init__(self, own: Words[Any, Any]) -> None:
        self._own = own

    def tidying(self, state: FindState) -> Text:
        return ""  # the run is left where it went wrong

    def closing(self, setup: Any) -> Text:
        return _("What wrong rule did they follow? How would you explain the right one to them?")

    def goal(self, setup: Any) -> Text:
        return _("Goal: find the other team’s first wrong answer, and put it right.")

    def asking(self, question: Question) -> Text:
        return WHICH_LINE if question.name == LINE else self._own.checking(question)

    def briefly(self, state: FindState, question: Question) -> Text:
        if question.name == LINE:
            return WHICH_LINE
        return self._own.briefly_checking(state.run, question)

    def role(self, name: str) -> Role:
        return (
            PREDICTING._replace(name=_("detective")) if name == PREDICTOR else self._own.role(name)
        )

    def label(self, setup: Any, question: Question, choice: str) -> Text:
        if question.name == LINE:
            return STEP.filled(number=choice)
        return self._own.label(setup, question, choice)

    def progress(self, state: FindState, question: Question) -> Text:
        return "" if question.name == LINE else self._own.progress(state.run, question)

    def why_it_ended(self, state: FindState) -> Text:
        return self.result(state)

    def result(self, state: FindState) -> Text:
        if not (asked := state.stopped_at):
            return ""

        def named(choice: str) -> Text:
            if asked.name in self._own.listed_columns:  # a step may have several such answers
                return self._own.row(state.setup, asked, choice)[asked.name]
            return self.label(state.setup, asked, choice)

        said, right = named(str(asked.claim)), named(str(asked.right))
        found = _("Step {step}: they said {said}, but it is {right}.")
        return sentences([found.filled(step=asked.number, said=said, right=right)])


class FindTabletop(Tabletop[Any, FindState]):
    changing_card = QuestionCard(LINES[:SIDE], LINES[SIDE:])

    def tip(self, setup: Any) -> Text:
        return _("If an answer starts pink, it is theirs. Agree: ●. If not: ◀ ▶, then ●.")

    def predicting(self, lesson: Lesson) -> Text:
        return _("Lay the card of steps. Pick their first wrong one, then put the orange right.")

    def entries(self, lesson: Lesson, *, lamps: bool) -> tuple[Text, list[ListEntry]]:
        """The list card's lines.

        A table with no lamps has no question card, so these name the answers.
        """
        if lamps or not any(choices := self.card(lesson).choices):
            return "", []
        return _("Their answers"), [ListEntry(_("Pink on row 7"), choices)]


def _status(state: FindState, question: Question) -> str:
    return "Seat {seat} is checking step {step}" if question.claim else ""


def _sheet(own: Presentation, lesson: Lesson) -> Sheet:
    headings, rows = their_trace(own.words, lesson)
    theirs = Form("", [*headings, _("right?")], [[*row, ""] for row in rows])
    forms = [theirs, blank_form(_("What we found"), FOUND, 1)]
    plain = own.sheet(lesson.setup)
    return replace(plain, rounds=(), writing=FINDING, forms=forms, traces=())


def _key_note(own: Presentation, lesson: Lesson) -> str:
    say, trap = ENGLISH.say, lesson.trap
    assert trap
    asked, answers = trap.question, (trap.choice, str(trap.question.right))
    said, right = (say(own.words.label(lesson.setup, asked, choice)) for choice in answers)
    where = f"The slip is at step {asked.number}: “{say(own.words.checking(asked))}”"
    why = f"Their team {own.slips[trap.slip].rule}."
    return f"{where} They said {said}, and it is {right}. {why}"


def _possible_slips(own: Presentation, traced: Activity[Any, Any], setup: Any) -> Json:
    """Each wrong rule that would show in this program's run, and the steps at which it would."""
    found: dict[str, set[int]] = {}
    for trap in traps(traced, setup):
        found.setdefault(trap.slip, set()).add(trap.question.number)
    return {
        slip: {"rule": own.slips[slip].rule, "steps": sorted(steps)[:MOST_STEPS_OFFERED]}
        for slip, steps in found.items()
    }
