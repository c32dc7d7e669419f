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
    signs: tuple[str, ...]  # which say the same in pictures
    lamps: tuple[Colour, ...] = ()
    where: Text = ""  # written under the lamps
    buttons: tuple[str, ...] = ()
    grid: str = ""  # a picture that fills it, in the first lamp's colour


SEAT, QUESTION, CHOICE, BOARD = _("seat"), _("question"), _("choice"), _("board")
PIECES = Row(_("Keep each piece on its light."), ("on_its_light",), (OFF, YELLOW, OFF), BOARD)
LAY = Row(
    _("Move a piece to the bright one. Two? Swap."), ("move",), (MARKS[Mark.LIFT], OFF, CYAN), BOARD
)
ENDLESS = Row(_("It would never stop. ● to mend it."), ("endless", "mend"), (AMBER,), grid="ring")
STANDARD = (
    [
        Row(_("Your turn!"), ("you",), (WHITE,), SEAT),
        Row(_("Read this question."), ("eye", "query"), (OFF, YELLOW, OFF), QUESTION),
        Row(
            _("Each seat predicts alone. Then the picks show in turn."),
            ("query", "to_the_next"),
            (YELLOW,) * 7,
            QUESTION,
        ),
        Row(
            _("Choose a purple one. It turns pink."),
            ("choose",),
            (OFFERED, PINK, OFFERED),
            "",
            ("prev", "next"),
        ),
        Row(_("Answer. No purple? Just press."), ("press",), buttons=("step",)),
        PIECES,
        Row(
            _("It faces this way. All four purple: “it never stops”."),
            ("compass", "endless"),
            (YELLOW, OFF, *[OFFERED] * 4),
            _("N, E, S or W"),
        ),
        Row(_("Undo. At the start: how to lay out."), ("undo",), buttons=("back",)),
        Row(
            _("Next seat answers. At the end: another one, or another way."),
            ("to_the_next",),
            buttons=("pass",),
        ),
        Row(
            _("Hand up. Press again to go on."),
            ("hand_up",),
            (VIOLET,),
            buttons=("pause",),
            grid="hand",
        ),
    ],
    [
        Row(
            _("Blue: answer taken. Green: answer right."),
            ("onwards", "tick"),
            (BLUE, OFF, GREEN),
            QUESTION,
        ),
        Row(
            _("Not that one. Choose again."), ("cross", "again"), (OFFERED, AMBER, OFFERED), CHOICE
        ),
        Row(
            _("White flash: choose first, or not your turn."),
            ("choose", "wait"),
            (OFF, WHITE, WHITE),
            CHOICE,
        ),
        Row(
            _("Find this line of the trace. Orange seat: ●"),
            ("search", "press"),
            (AMBER,),
            grid="number",
        ),
        Row(_("Swap role cards. Violet seat: ●"), ("swap", "press"), (VIOLET,) * 7, CHOICE),
        LAY,
        Row(_("Lay the changing card on top."), ("cover",), (MARKS[Mark.LIFT],) * 7, QUESTION),
        ENDLESS,
        Row(
            _("New board! Lay the next level out."),
            ("board", "on_its_light"),
            (CYAN,) * 7,
            QUESTION,
        ),
        Row(_("Finished! ● for the next level."), ("cup", "press"), (GREEN,) * 7, CHOICE),
    ],
)
SMALLEST = (
    [
        Row(_("These pulse in front of you: your turn!"), ("you",), (AMBER, AMBER), BOARD),
        Row(_("Say it, write it, then press."), ("write", "press"), buttons=("step",)),
        PIECES,
        Row(
            _("Numbers on the list: A7 is 1, B7 is 2…"),
            ("numbered", "choose"),
            (OFFERED, PINK, OFFERED),
            _("row 7"),
        ),
        Row(_("Will it work? A7 is yes, and B7 is no."), ("tick", "cross"), (AMBER,), grid="query"),
        Row(_("It missed the goal. ● to mend it."), ("cross", "mend"), (AMBER,), grid="back"),
    ],
    [
        Row(_("Swap role cards, then ●"), ("swap", "press"), (VIOLET, VIOLET), BOARD),
        Row(
            _("Purple: the other seats’ ● choose."),
            ("to_the_next", "choose"),
            (OFFERED, PINK, OFFERED),
            BOARD,
        ),
        LAY,
        Row(_("Pink round a square: N, E, S or W."), ("compass",), (OFFERED, OFF, PINK), BOARD),
        ENDLESS,
    ],
)


def picture_card_rows(*, lamps: bool) -> tuple[list[Row], list[Row]]:
    return STANDARD if lamps else SMALLEST
