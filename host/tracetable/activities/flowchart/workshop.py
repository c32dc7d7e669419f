"""What is said while a flowchart is being mended or made."""

from typing import ClassVar

from tracetable.activities.common.workshop import WorkshopWords
from tracetable.activities.flowchart.words import box_words
from tracetable.language.messages import Text, _
from tracetable_engine.flowchart.chart import Chart
from tracetable_engine.flowchart.rules import Run
from tracetable_engine.flowchart.workshop import exits

PARTS = {
    None: _("the box {box}"),
    "next": _("the arrow from {box}"),
    "yes": _("the yes arrow from {box}"),
    "no": _("the no arrow from {box}"),
}
PLACES = {
    "box": _("Where shall the box go?"),
    "arrow": _("The arrow from which box?"),
    "yes-arrow": _("The yes arrow of which test?"),
    "remove": _("Take which box away?"),
}
SIGNS: dict[str, Text] = {
    "plus": "n = n + …",
    "minus": "n = n − …",
    "times": "n = n × …",
    **{
        name: _("{test}?").filled(test=f"n {sign} …")
        for name, sign in {"less": "<", "greater": ">", "equal": "=", "different": "≠"}.items()
    },
}


class FlowchartWorkshopWords(WorkshopWords[Chart, Run]):
    whose: ClassVar = _("{table}’s flowchart")
    asks: ClassVar = {
        "sign": _("What kind of box is it?"),
        "number": _("Which number goes in the box?"),
        "target": _("Where shall the arrow lead?"),
    }
    tools: ClassVar = {
        "box": _("a box, new or old"),
        "arrow": _("a plain or no arrow"),
        "yes-arrow": _("a yes arrow"),
        "remove": _("take a box away"),
    }
    on_paper = _(
        "Write a sum or a test in up to five of the dotted boxes, and join them with arrows. "
        "A test needs a yes arrow and a no arrow."
    )

    def asking(self, question: str, tool: str, cell: str) -> Text:
        return self.asks.get(question) or PLACES[tool]

    def choice(self, draft: Chart, question: str, choice: str) -> Text:
        if question in ("sign", "number"):
            return SIGNS.get(choice, choice)
        if choice in draft.places:
            return box_words(draft, choice)
        return _("new, on {cell}", cell=choice.upper())

    def part(self, draft: Chart, part: str) -> Text:
        name, arrow = exits(draft)[part]
        return PARTS[arrow].filled(box=box_words(draft, name, space="\u00a0"))

    def option(self, draft: Chart, part: str, option: str) -> Text:
        name, arrow = exits(draft)[part]
        if arrow:
            return box_words(draft, option)
        return _("{test}?", test=option) if draft.boxes[name].is_test else f"n = {option}"

    def misses(self, run: Run, *, brief: bool) -> list[Text]:
        chart, wrong = run.chart, _("Start {start} gave {now}, not {goal}.")
        results = zip(chart.starts, run.outputs, chart.goal, strict=False)
        missed = [wrong.filled(start=n, now=a, goal=b) for n, a, b in results if a != b]
        return [*missed] or [_("n would fall off the number line.")]
