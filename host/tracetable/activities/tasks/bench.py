"""What Mend and Make show alike: the trio changes a program, predicts, and traces it.

A question with a right answer belongs to the trace, so the activity words it.
The task words the others, which change the program.
"""

from abc import ABC, abstractmethod
from typing import Any

from tracetable.activities.common.pictures import Sketch
from tracetable.activities.common.presentation import Buttons, Presentation
from tracetable.activities.common.tabletop import (
    CHANGE_WHAT,
    LEADS_TO,
    TO_WHAT,
    WHERE,
    WHICH_NUMBER,
    CardLabel,
    ListEntry,
    Notice,
    Piece,
    QuestionCard,
    Sign,
    Tabletop,
    differing,
)
from tracetable.activities.common.words import NO, NOW_TRACE, OLD_ONE_OFF, YES, Role, Words
from tracetable.language.messages import Text, _, ngettext, sentences
from tracetable_engine.activity import Question
from tracetable_engine.board import CELLS, SIDE
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.bench import BUILDER, GUESS, MEND, Bench
from tracetable_engine.tasks.trial import Ending
from tracetable_engine.workshop import TRY

ASKS = {
    "part": _("What shall we change?"),
    "option": _("Change {part} to what?"),
    "guess": _("What do you predict? Will it meet the goal?"),
    "mend": _("Not yet! Shall we mend it?"),
}
TRY_IT = _("Try it!")
NOW_TRY = _("That run meets its goal. To finish, try it.")
CHOICES: dict[tuple[str, str], Text] = {
    ("part", TRY): TRY_IT,
    ("guess", "yes"): YES,
    ("guess", "no"): NO,
    ("mend", "mend"): _("Mend it"),
}
ENDLESS = _("It is going the same way round again. It would never stop.")
AS_GUESSED = {"yes": _("You predicted that."), "no": _("That is better than you predicted!")}
STATUSES = {GUESS.name: "Seat {seat} is predicting", MEND.name: "It has missed its goal"}

NUMBERS = [CardLabel(str(n)) for n in range(1, SIDE + 1)]
PREDICT, MISSED = _("Will it work? 1 yes, 2 no"), _("Goal missed: ● to mend")
CHANGING = (CHANGE_WHAT, WHERE, TO_WHAT, WHICH_NUMBER, LEADS_TO, PREDICT, MISSED)

MOST_IN_A_TRAY = 6
MOST_PAIRS = 4  # buttons, beyond which they need a tighter layout


def status(state: Bench, question: Question) -> str:
    """What the trio is doing, for the teacher's console. Empty where the usual words serve."""
    if question.right is None:
        return STATUSES.get(question.name, "")
    return "Trying theirs out, at step {step}" if state.changes else ""


def _how_to_change(was: list[Piece], now: list[Piece]) -> Text:
    """Say which piece goes where, or comes off. The first is named, and the rest are lit."""
    cells = differing(was, now)
    old, new = ({it.cell: it for it in pieces if it.cell in cells} for pieces in (was, now))
    if not cells:
        return _("No change.")
    rest = _("Change the rest on the white lights.") if cells[1:] else ""
    piece = min([*new.values(), *old.values()], key=_is_a_link)
    named = {"piece": piece.name, "cell": piece.place}
    if piece not in new.values():
        return sentences([_("Take “{piece}” off {cell}.", **named), rest])
    put = _("Put “{piece}” on {cell}.", **named)
    return sentences([put, OLD_ONE_OFF if piece.cell in old else "", rest])


def _is_a_link(piece: Piece) -> bool:
    """Whether this is a road or an arrow, which matters less than what it leads to."""
    return piece.face.window == "middle"


class BenchWords(Words[Any, Bench], ABC):
    changing = _("Or back: change it.")
    stopping = _("Stop and change it")
    ended = Words.ended  # an activity's own is about a single run

    def __init__(self, own: Presentation) -> None:
        self._own = own

    @abstractmethod
    def _part_label(self, draft: Any, part: str) -> Text:
        """The label of an answer to "What shall we change?"."""

    def role(self, name: str) -> Role:
        builder = Role(_("builder"), _("You choose, after talking to the others."))
        return builder if name == BUILDER else self._own.words.role(name)

    def goal(self, setup: Any) -> Text:
        return self._own.words.goal(setup) or self._own.words.open_goal

    def asking(self, question: Question) -> Text:
        if question.right:
            return self._own.words.asking(question)
        name, part, cell = question.name, question.about["part"], question.about["cell"]
        if name == "option":
            return ASKS[name].filled(part=self._own.workshop.part(question.draft, part))
        return ASKS.get(name) or self._own.workshop.asking(name, part, cell)

    def briefly(self, state: Bench, question: Question) -> Text:
        if question.right:
            return self._own.words.briefly(state.run, question)
        return sentences([self.asking(question), self._own.workshop.in_hand(question, brief=True)])

    def to_write(self, state: Bench, question: Question) -> Text:
        return self._own.words.to_write(state.run, question) if question.right else ""

    def aside(self, state: Bench, question: Question) -> Text:
        if question.right or TRY in question.choices:
            return NOW_TRY if state.watched and not state.missed else ""
        if question.name not in ("part", "lay"):
            return self._own.workshop.in_hand(question, brief=False)
        if question.name == "part" and (count := int(question.about["changes_to_go"])):
            return ngettext(
                "To try it, make {count} more change.",
                "To try it, make {count} more changes.",
                count,
            )
        return self._own.workshop.unfinished

    def label(self, setup: Any, question: Question, choice: str) -> Text:
        name, draft, workshop = question.name, question.draft, self._own.workshop
        if question.right:
            return self._own.words.label(draft, question, choice)
        if (name, choice) in CHOICES:
            return CHOICES[name, choice]
        if name == "part":
            return self._part_label(draft, choice)
        if name == "option":
            return workshop.option(draft, question.about["part"], choice)
        return workshop.choice(draft, question, choice)

    def news(self, before: Bench, after: Bench) -> Text:
        if before.is_tracing and after.trial:
            return self._own.words.news(before.run, after.run)
        if before.trial:
            return _("Back to the start!")
        if after.trial:
            return NOW_TRACE if after.guess else ""
        if after.watched:
            return "" if after.missed else self._own.words.result(after.run)
        if after.changes == before.changes:
            return ""
        if news := self._own.workshop.news(before.draft, after.draft):
            return news
        was, now = (self._own.tabletop.pieces(bench.run) for bench in (before, after))
        return _how_to_change(was, now)

    def why_it_ended(self, state: Bench) -> Text:
        return self.result(state)

    def result(self, state: Bench) -> Text:
        return sentences([_("It works!"), AS_GUESSED.get(state.guess or "", "")])

    def shortfall(self, state: Bench, *, brief: bool = False) -> list[Text]:
        tried = state.trial or state.missed
        if not tried or state.is_tracing:
            return []
        if tried.ending is Ending.ENDLESS:
            return [ENDLESS]
        return self._own.workshop.misses(tried.run, brief=brief)

    def buttons(self, state: Bench, question: Question) -> Buttons:
        if question.right:
            return self._own.buttons(state.run, question)
        drawn = question.choices if question.name not in ("part", "guess", "mend") else ()
        icons = {
            choice: icon
            for choice in drawn
            if (icon := self._own.workshop.icon(state.draft, choice))
        }
        now = {question.about["now"]: _("(now)")}
        if not icons and all(self.label(None, question, it) == it for it in question.choices):
            return Buttons("numbers" if question.name != "part" else "tray", notes=now)
        if question.name in self._own.workshop.in_phrases:
            return Buttons("crowded phrases", notes=now)
        if len(icons) == len(question.choices) > MOST_PAIRS:
            return Buttons("wordless tray", icons, now)
        if len(question.choices) > MOST_IN_A_TRAY:
            return Buttons("crowded tray", icons, now)
        if icons:
            return Buttons("tray", icons, now)
        return Buttons("wordy tray" if question.choices[MOST_PAIRS:] else "pairs", notes=now)


class BenchTabletop(Tabletop[Any, Bench], ABC):
    def __init__(self, own: Presentation) -> None:
        self._own = own
        labels: dict[str, Text] = {
            "part": CHANGE_WHAT,
            "option": TO_WHAT,
            GUESS.name: PREDICT,
            MEND.name: MISSED,
            **own.tabletop.make_labels,
        }
        # An activity's own labels take the lamps that it has no other use for.
        own_labels = iter([it for it in labels.values() if it not in CHANGING])
        texts = [it if it in labels.values() else next(own_labels, it) for it in CHANGING]
        asks = [
            CardLabel(text, names=tuple(name for name in labels if labels[name] == text))
            for text in texts
        ]
        self.changing_card = QuestionCard(asks, NUMBERS)

    @abstractmethod
    def _changes(self, lesson: Lesson) -> list[ListEntry]:
        """The list card's line for each answer to "Change what?"."""

    def entries(self, lesson: Lesson, *, lamps: bool) -> tuple[Text, list[ListEntry]]:
        return CHANGE_WHAT if lamps else _("Change what? See row 7"), self._changes(lesson)

    def pieces(self, state: Bench) -> list[Piece]:
        return self._pieces_of(state.run)

    def _pieces_of(self, run: Any) -> list[Piece]:
        return [*self._own.tabletop.pieces(run), *self._own.tabletop.goal_pieces(run)]

    def rule(self, first: Text) -> Text:
        if not (changing := self._own.tabletop.changing_rule):
            return first
        return changing if first == self._own.words.rule else _("At first: {rule}", rule=first)

    def tip(self, setup: Any) -> Text:
        return _("To stop a run: pause, then back.")

    def sketch(self, setup: Any, question: Question, choice: str) -> Sketch | None:
        draft = question.draft
        if question.right:
            return self._own.tabletop.sketch(draft, question, choice)
        return None if question.name == "part" else self._own.workshop.sketch(draft, choice)

    def notice(self, before: Bench | None, state: Bench, question: Question | None) -> Notice:
        if state.trial:
            return Notice(missed=self._own.tabletop.missed(state.run), sign=Sign.MISSED)
        assert question
        asked = [*filter(None, [CELLS.get(question.about["cell"])])]
        if not before or before.changes == state.changes:
            return Notice(asked=asked, sign=Sign.GUESS if question.name == GUESS.name else None)
        return Notice(differing(self.pieces(before), self.pieces(state)), asked)
