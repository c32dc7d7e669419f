"""What Mend and Make say to pupils."""

from typing import Any

from tracetable.activities.common.buttons import Buttons
from tracetable.activities.common.pieces import differing
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.words import NO, YES, Role
from tracetable.activities.tasks.words import TaskWords
from tracetable.language.messages import Text, _, listed, sentences
from tracetable_engine.activity import Question
from tracetable_engine.tasks.bench import BUILDER, Bench
from tracetable_engine.tasks.mend import Mend
from tracetable_engine.tasks.trial import Ending
from tracetable_engine.workshop import TRY

ASKS = {
    "part": _("What shall we change?"),
    "option": _("Change {part} to what?"),
    "guess": _("What do you predict? Will it meet the goal?"),
    "mend": _("Not yet! Shall we mend it?"),
}
CHOICES: dict[tuple[str, str], Text] = {
    ("part", TRY): _("nothing: try it!"),
    ("guess", "yes"): YES,
    ("guess", "no"): NO,
    ("mend", "mend"): _("Mend it"),
}
ENDLESS = _("It is going the same way round again. It would never stop.")
AS_GUESSED = {"yes": _("You predicted that."), "no": _("That is better than you predicted!")}
MOST_CELLS_NAMED = 3
MOST_IN_A_TRAY = 6
MOST_PAIRS = 4  # buttons, beyond which they need a tighter layout


class BenchWords(TaskWords):
    changing = _("Or back: change it.")
    stopping = _("Stop and change it")

    def __init__(self, shown: Presentation, kind: str) -> None:
        super().__init__(shown)
        self.workshop, self.is_mending = shown.workshop, kind == Mend.kind
        mended, made = _("What was wrong, and how did you find it?"), _("How does yours work?")
        self.closing = mended if self.is_mending else made

    def role(self, name: str) -> Role:
        builder = Role(_("builder"), _("You choose, after talking to the others."))
        return builder if name == BUILDER else super().role(name)

    def goal(self, setup: Any) -> Text:
        return self.traced.goal(setup) or self.traced.open_goal

    def asking(self, question: Question) -> Text:
        if question.right:
            return super().asking(question)
        name, part, cell = question.name, question.about["part"], question.about["cell"]
        if name == "option":
            return ASKS[name].filled(part=self.workshop.part(question.draft, part))
        return ASKS.get(name) or self.workshop.asking(name, part, cell)

    def briefly(self, state: Bench, question: Question) -> Text:
        return super().briefly(state, question) if question.right else self.asking(question)

    def to_write(self, state: Bench, question: Question) -> Text:
        return super().to_write(state, question) if question.right else ""

    def label(self, setup: Any, question: Question, choice: str) -> Text:
        name, draft, workshop = question.name, question.draft, self.workshop
        if question.right:
            return super().label(setup, question, choice)
        if (name, choice) in CHOICES:
            return CHOICES[name, choice]
        if name == "part":
            return workshop.part(draft, choice) if self.is_mending else workshop.tools[choice]
        if name == "option":
            return workshop.option(draft, question.about["part"], choice)
        return workshop.choice(draft, name, choice)

    def news(self, before: Bench, after: Bench) -> Text:
        if before.is_tracing and after.trial:
            return super().news(before, after)
        if before.trial:
            return _("Back to the start!")
        if after.trial:
            return _("Now trace it, and see.")
        if after.changes == before.changes:
            return ""
        if told := self.workshop.news(before.draft, after.draft):
            return told
        cells = differing(*(self.shown.tabletop.pieces(it.run) for it in (before, after)))
        if cells[MOST_CELLS_NAMED:]:
            return _("Change the lit pieces.")
        return _("Now lay {cells}.", cells=listed(map(str, cells))) if cells else _("No change.")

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
        return self.workshop.misses(tried.run, brief=brief)

    def buttons(self, state: Bench, question: Question) -> Buttons:
        if question.right:
            return self.shown.buttons(state.run, question)
        drawn = question.choices if question.name not in ("part", "guess", "mend") else ()
        icons = {it: icon for it in drawn if (icon := self.workshop.icon(state.draft, it))}
        now = {question.about["now"]: _("(now)")}
        if all(choice.isdigit() or len(choice) <= 2 for choice in question.choices) and not icons:
            return Buttons("numbers" if question.name != "part" else "tray", notes=now)
        if len(icons) == len(question.choices) > MOST_PAIRS:
            return Buttons("wordless tray", icons, now)
        if len(question.choices) > MOST_IN_A_TRAY:
            return Buttons("crowded tray", icons, now)
        return Buttons("tray" if icons or question.choices[MOST_PAIRS:] else "pairs", icons, now)
