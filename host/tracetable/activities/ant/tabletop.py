"""An ant walk on a real table. The lights are the board, so its only piece is the ant."""

from collections.abc import Sequence

from tracetable.activities.ant.words import COLOURS, TURNS
from tracetable.activities.common.part import Part
from tracetable.activities.common.pieces import Face, Piece
from tracetable.activities.common.sketch import COMPASS, Sketch
from tracetable.activities.common.tabletop import Card, Label, Tabletop
from tracetable.language.messages import Text, _
from tracetable_engine.activity import Question
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.ant.rules import Ant
from tracetable_engine.board import HEADINGS
from tracetable_engine.lesson import Lesson
from tracetable_engine.picture import Mark

ANT = Face(Part("ant", "ant_piece"), "middle")
CARD = Card(
    asks=[
        Label(_("Square’s colour?"), names=("colour",)),
        Label(_("Turn which way?"), names=("turn",)),
        Label(_("Faces N, E, S or W?"), names=("heading",)),
        Label(_("Square flips to?"), names=("becomes",)),
        Label(_("Goes to? Write it"), names=("to",)),
    ],
    choices=[Label(text) for text in (*COLOURS.values(), *TURNS.values())],
)


class AntTabletop(Tabletop[Walk, Ant]):
    def card(self, lesson: Lesson) -> Card:
        return CARD

    def pieces(self, state: Ant) -> list[Piece]:
        turn = HEADINGS.index(state.heading)
        return [Piece(ANT, state.cell, _("the ant"), COMPASS[state.heading], turn, loose=True)]

    def lights(self, setup: Walk) -> list[tuple[Sequence[str], Text]]:
        return [
            ([Mark.WHITE, Mark.BLACK], _("A white square, and a black one")),
            (["white"], _("Brightest: the ant is on this white")),
            (["halo", "black"], _("Gold corners: the ant is on this black")),
            (["marker"], _("The ant’s square winks yellow")),
        ]

    def sketch(self, setup: Walk, question: Question, choice: str) -> Sketch | None:
        return COMPASS.get(choice)
