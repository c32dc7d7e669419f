"""A program on a real table. It has no pieces: the level card has its listing."""

from collections.abc import Sequence
from typing import ClassVar

from tracetable.activities.common.pictures import Icon
from tracetable.activities.common.tabletop import (
    TO_WHAT,
    WHICH_NUMBER,
    CardLabel,
    ListEntry,
    ProgramCard,
    QuestionCard,
    Tabletop,
)
from tracetable.activities.program.figure import Box, has_bars, set_in, watched_for
from tracetable.activities.program.words import COLOURS as COLOUR_NAMES
from tracetable.activities.program.words import PREDICTIONS, given
from tracetable.activities.program.workshop import WAYS
from tracetable.language.messages import Text, _
from tracetable_engine.lesson import Lesson
from tracetable_engine.picture import Mark
from tracetable_engine.program.building import in_pages
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.picture import bar_cells
from tracetable_engine.program.results import Shows
from tracetable_engine.program.rounds import to_predict
from tracetable_engine.program.rules import ProgramRun, start
from tracetable_engine.program.trace import LIGHT, NEXT, PRINT, VALUE
from tracetable_engine.program.values import COLOURS
from tracetable_engine.workshop import MORE

LINE_ON_A_CARD = 38  # high, of the card's 900 across
CARD = QuestionCard(
    asks=[
        CardLabel(_("Which line next?"), names=(NEXT,)),
        CardLabel(_("Which value?"), names=(VALUE,)),
        CardLabel(_("Which light?"), names=(LIGHT,)),
        CardLabel(_("What prints?"), names=(PRINT,)),
    ],
)


def _card(heading: Text, lines: Sequence[str], macro: str, *more: object) -> ProgramCard:
    listing = set_in(Box(8, 0, 884, 12 + LINE_ON_A_CARD * max(len(lines), 1)), lines)
    drawing = Icon("program", macro, (listing, *more))
    return ProgramCard(heading, drawing, int(listing.box.height) + 9)


class ProgramTabletop(Tabletop[Program, ProgramRun]):
    needs_the_caption = True
    make_labels: ClassVar = {
        "place": _("Which line?"),
        "literal": _("Which bit of it?"),
        "colour": TO_WHAT,
        "way": TO_WHAT,
        "number": WHICH_NUMBER,
    }

    def card(self, lesson: Lesson) -> QuestionCard:
        return CARD

    def program_cards(self, setup: Program, *, to_write_on: bool) -> list[ProgramCard]:
        """The listing and, where the trio makes its own, the lines that it may use."""
        lines, ours = setup.lines, _("Our program. Write each change here, in pencil")
        if not setup.tray:
            return [_card(ours if to_write_on and setup.goals else _("The program"), lines, "card")]
        pages = in_pages(setup.tray)
        tray = ["…" if line == MORE else line for page in pages for line in page]
        lamps = tuple(lamp for page in pages for lamp in range(1, len(page) + 1))
        written = _card(ours, [*lines, *[""] * (setup.most_lines - len(lines))], "ruled")
        return [*[written] * to_write_on, _card(_("Lines to use"), tray, "card", lamps)]

    def in_place_of_a_map(self, setup: Program) -> Icon:
        """The grid as the program numbers it, with each picture that it is to draw."""
        if Shows.PICTURE not in watched_for(setup):
            bars = start(setup).screen.bars
            return Icon("program", "bars_alone", (bars, tuple(bar_cells(bars))))
        pictures = {goal.lit: given(inputs) for inputs, goal in setup.runs if goal.lit}
        return Icon("program", "numbered_grids", (tuple(pictures.items()) or (((), ""),),))

    def tool(self, draft: Program, name: str) -> ListEntry:
        options = {"move": WAYS.values(), "change": [COLOUR_NAMES[it] for it in COLOURS]}
        return ListEntry("", [*map(CardLabel, options.get(name, ()))])

    def lights(self, setup: Program) -> list[tuple[Sequence[str], Text]]:
        if has_bars(setup.code):
            return [([Mark.COUNTED], _("The list, as bars. Column A is place 0"))]
        if Shows.PICTURE not in watched_for(setup):
            return []
        used = [COLOURS[0], *(it for it in COLOURS[1:] if it in setup.code or setup.goals)]
        return [(used, _("Its picture, which dims while you choose"))]

    def tip(self, setup: Program) -> Text:
        across = _("x counts across: A is 1, G is 7. y counts up.")
        return across if Shows.PICTURE in watched_for(setup) else ""

    def predicting(self, lesson: Lesson) -> Text:
        return PREDICTIONS[to_predict(lesson.setup)]
