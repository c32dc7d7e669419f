"""What is said while an ant's walk is being mended or made."""

from typing import ClassVar

from tracetable.activities.ant.words import COLOURS, SHORT_TURNS
from tracetable.activities.common import sketch
from tracetable.activities.common.buttons import COMPASS
from tracetable.activities.common.part import Part
from tracetable.activities.common.words import WAYS
from tracetable.activities.common.workshop import WorkshopWords
from tracetable.language.messages import Text, _
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.ant.rules import Ant

PARTS: dict[str, Text] = {
    "start": _("where the ant starts"),
    "heading": _("the way that it faces"),
    "on-white": _("the turn on white"),
    "on-black": _("the turn on black"),
}
PLACES = {"square": _("Which square shall flip?"), "start": _("Where shall the ant start?")}
TURNS_NOW = {
    ("white", "left"): _("On white: turn left."),
    ("white", "right"): _("On white: turn right."),
    ("black", "left"): _("On black: turn left."),
    ("black", "right"): _("On black: turn right."),
}


class AntWorkshopWords(WorkshopWords[Walk, Ant]):
    whose: ClassVar = _("{table}’s board")
    asks: ClassVar = {"column": _("In which column?"), "facing": _("Which way shall it face?")}
    tools: ClassVar = {"square": _("a square’s colour"), **PARTS}
    on_paper = _(
        "Choose which squares are black at the start. You may also change where the ant starts, "
        "the way that it faces, and its turns: write your changes on this page."
    )

    def asking(self, question: str, tool: str, cell: str) -> Text:
        return self.asks.get(question) or PLACES[tool]

    def choice(self, draft: Walk, question: str, choice: str) -> Text:
        return WAYS.get(choice, choice)

    def part(self, draft: Walk, part: str) -> Text:
        return PARTS.get(part) or _("the square {cell}", cell=part)

    def option(self, draft: Walk, part: str, option: str) -> Text:
        return {**WAYS, **SHORT_TURNS, **COLOURS}.get(option, option)

    def icon(self, draft: Walk, choice: str) -> Part | None:
        return Part("ant", "square", (choice,)) if choice in COLOURS else COMPASS.icons.get(choice)

    def sketch(self, draft: Walk, choice: str) -> sketch.Sketch | None:
        return sketch.COMPASS.get(choice)

    def news(self, before: Walk, after: Walk) -> Text:
        for colour in COLOURS:
            if before.turn_on(colour) != after.turn_on(colour):
                return TURNS_NOW[colour, after.turn_on(colour)]
        for cell in before.black ^ after.black:
            black, white = _("{cell} is black now."), _("{cell} is white now.")
            return (black if cell in after.black else white).filled(cell=str(cell))
        if before.start != after.start:
            return _("Move the ant to {cell}.", cell=str(after.start))
        turned = before.heading != after.heading
        return _("Point the ant {way}.", way=WAYS[after.heading]) if turned else ""

    def misses(self, run: Ant, *, brief: bool) -> list[Text]:
        cell, heading = run.walk.goal
        if run.at_boundary:
            return [_("The ant reached the edge too soon.")]
        if cell and cell != run.cell:
            return [_("The ant ended on {now}, not {goal}.", now=str(run.cell), goal=str(cell))]
        faces = _("It ended facing {now}, not {goal}.")
        return [faces.filled(now=WAYS[run.heading], goal=WAYS[heading])] if heading else []
