"""What the picture card shows: the buttons on its left, and the signals on its right."""

from typing import NamedTuple

from tracetable.device.lights.palette import (
    AMBER,
    BLUE,
    CYAN,
    GREEN,
    MARKS,
    OFFERED,
    PINK,
    VIOLET,
    WHITE,
    YELLOW,
)
from tracetable.language.messages import Text, _
from tracetable_engine.picture import Mark
from tracetable_hardware.panel import OFF, Colour


class Row(NamedTuple):
    words: Text
    lamps: tuple[Colour, ...] = ()
    where: Text = ""  # written under the lamps
    buttons: tuple[str, ...] = ()
    grid: str = ""  # a picture that fills it, in the first lamp's colour


SEAT, QUESTION, CHOICE, BOARD = _("seat"), _("question"), _("choice"), _("board")
PIECES = Row(_("Keep each piece on its light."), (OFF, YELLOW, OFF), BOARD)
LAY = Row(_("Move a piece to the bright one. Two? Swap."), (MARKS[Mark.LIFT], OFF, CYAN), BOARD)
ENDLESS = Row(_("It would never stop. ● to mend it."), (AMBER,), grid="ring")
STANDARD = (
    [
        Row(_("Your turn!"), (WHITE,), SEAT),
        Row(_("Read this question."), (OFF, YELLOW, OFF), QUESTION),
        Row(
            _("Choose a purple one. It turns pink."),
            (OFFERED, PINK, OFFERED),
            "",
            ("prev", "next"),
        ),
        Row(_("Answer. No purple? Just press."), buttons=("step",)),
        PIECES,
        Row(_("It faces this way now."), (YELLOW,), _("N, E, S or W")),
        Row(_("Undo. At the start: how to lay out."), buttons=("back",)),
        Row(_("Next seat answers. At the end: more like it."), buttons=("pass",)),
        Row(_("Hand up. Press again to go on."), (VIOLET,), buttons=("pause",), grid="hand"),
        Row(_("Lay the changing card on top."), (MARKS[Mark.LIFT],) * 7, QUESTION),
    ],
    [
        Row(_("That answer was right."), (OFF, GREEN, OFF), QUESTION),
        Row(_("That one is done. It was not checked."), (OFF, BLUE, OFF), QUESTION),
        Row(_("Not that one. Choose again."), (OFFERED, AMBER, OFFERED), CHOICE),
        Row(_("White flash: choose first, or not your turn."), (OFF, WHITE, WHITE), CHOICE),
        Row(_("Find this line of the trace. Orange seat: ●"), (AMBER,), grid="number"),
        Row(_("Swap role cards. Violet seat: ●"), (VIOLET,) * 7, CHOICE),
        LAY,
        ENDLESS,
        Row(_("New board! Lay the next level out."), (CYAN,) * 7, QUESTION),
        Row(_("Finished! ● for the next level."), (GREEN,) * 7, CHOICE),
    ],
)
SMALLEST = (
    [
        Row(_("These pulse in front of you: your turn!"), (AMBER, AMBER), BOARD),
        Row(_("Say it, write it, then press."), buttons=("step",)),
        PIECES,
        Row(_("Numbers on the list: A7 is 1, B7 is 2…"), (OFFERED, PINK, OFFERED), _("row 7")),
        Row(_("Will it work? A7 is yes, and B7 is no."), (AMBER,), grid="query"),
        Row(_("It missed the goal. ● to mend it."), (AMBER,), grid="back"),
    ],
    [
        Row(_("Swap role cards, then ●"), (VIOLET, VIOLET), BOARD),
        Row(_("Purple: the other seats’ ● choose."), (OFFERED, PINK, OFFERED), BOARD),
        LAY,
        Row(_("Pink round a square: N, E, S or W."), (OFFERED, OFF, PINK), BOARD),
        ENDLESS,
    ],
)


def picture_card_rows(*, lamps: bool) -> tuple[list[Row], list[Row]]:
    return STANDARD if lamps else SMALLEST
