"""What the picture card shows: all that a trio must know of the lights and the buttons."""

from typing import NamedTuple

from tracetable.device.lights.palette import BLUE, DIM, GREEN, ORANGE, PINK, WHITE, YELLOW
from tracetable.language.messages import Text, _
from tracetable_hardware.panel import OFF, Colour


class Row(NamedTuple):
    words: Text
    signs: tuple[str, ...]  # which say the same in pictures
    lamps: tuple[Colour, ...] = ()
    where: Text = ""  # written under the lamps
    buttons: tuple[str, ...] = ()
    grid: str = ""  # a picture that fills it, in the first lamp's colour


SEAT, QUESTION, BOARD = _("seat"), _("question"), _("board")
CHOICES = (BLUE, PINK, BLUE)
LAY = Row(
    _("White: move a piece here, or change the question card. Dim is only the board."),
    ("move",),
    (WHITE, OFF, DIM),
    BOARD,
)
STANDARD = (
    [
        Row(_("White: your turn!"), ("you",), (WHITE,), SEAT),
        Row(
            _("Yellow: look here. It shows the question, where you are, and which way you face."),
            ("eye", "query"),
            (OFF, YELLOW, OFF),
        ),
        Row(
            _("◀ ▶ pick a blue one, and it turns pink. Watch it, then press ●. No blue? Just ●."),
            ("choose", "press"),
            CHOICES,
            buttons=("prev", "next"),
        ),
        Row(
            _("Each seat predicts alone. N, E, S and W together mean “it never stops”."),
            ("query", "to_the_next"),
            (YELLOW,) * 7,
            QUESTION,
        ),
        LAY,
    ],
    [
        Row(_("Green: right! A whole row: finished."), ("tick", "cup"), (OFF, GREEN, OFF)),
        Row(
            _("Orange: not right, so look again. A big number is the step to look at."),
            ("cross", "again"),
            (OFF, ORANGE, OFF),
        ),
        Row(_("Undo. At the start: how to lay out."), ("undo",), buttons=("back",)),
        Row(
            _("Next seat answers. At the end: another one, or another way."),
            ("to_the_next",),
            buttons=("pass",),
        ),
        Row(_("Hand up. Press again to go on."), ("hand_up",), (YELLOW,), "", ("pause",), "hand"),
    ],
)
SMALLEST = (
    [
        Row(
            _("White in front of you: your turn! In front of all: swap role cards, then ●."),
            ("you", "swap"),
            (WHITE, WHITE),
        ),
        Row(_("Say it, write it, then press."), ("write", "press"), buttons=("step",)),
        Row(
            _("Yellow: look here. It shows where you are, and the edge that you face."),
            ("eye", "compass"),
            (OFF, YELLOW, OFF),
        ),
        LAY,
        Row(_("Green: met, or finished. Orange: missed."), ("tick", "cross"), (GREEN, ORANGE)),
    ],
    [
        Row(_("Blue: the other seats’ ● choose one. It turns pink."), ("choose",), CHOICES),
        Row(_("Numbers on the list: A7 is 1, B7 is 2…"), ("numbered",), CHOICES, _("row 7")),
        Row(_("Pink round a square: N, E, S or W."), ("compass",), (BLUE, OFF, PINK), BOARD),
        Row(_("Will it work? A7 is yes, and B7 is no."), ("query",), (YELLOW,), grid="query"),
        Row(_("It missed the goal. ● to mend it."), ("cross", "mend"), (YELLOW,), grid="back"),
    ],
)


def picture_card_rows(*, lamps: bool) -> tuple[list[Row], list[Row]]:
    return STANDARD if lamps else SMALLEST
