"""An ant walk on a real table. The lights are the board, so its only piece is the ant."""

from collections.abc import Sequence
from typing import ClassVar

from tracetable.activities.ant.words import COLOURS, TURNS, TURNS_NOW
from tracetable.activities.common.pictures import COMPASS_SKETCHES, Icon, Sketch
from tracetable.activities.common.tabletop import (
    TO_WHAT,
    WHERE,
    CardLabel,
    Face,
    ListEntry,
    Piece,
    QuestionCard,
    Tabletop,
    flag,
)
from tracetable.language.messages import Text, _
from tracetable_engine.activity import Question
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.ant.rules import Ant
from tracetable_engine.board import HEADINGS, SIDE, Cell
from tracetable_engine.lesson import Lesson
from tracetable_engine.picture import Mark

ANT = Face(Icon("ant", "ant_piece"), "middle")
CARD = QuestionCard(
    asks=[
        CardLabel(_("Square’s colour?"), names=("colour",)),
        CardLabel(_("Turn which way?"), names=("turn",)),
        CardLabel(_("Faces N, E, S or W?"), names=("heading",)),
        CardLabel(_("Square flips to?"), names=("becomes",)),
        CardLabel(_("Goes to? Write it"), names=("to",)),
    ],
    choices=[CardLabel(text) for text in (*COLOURS.values(), *TURNS.values())],
)
RULE_PLACES = {"white": Cell(0, SIDE), "black": Cell(1, SIDE)}  # just above the board
FLAG_PLACE = Cell(SIDE - 1, SIDE)  # likewise, for a goal that names no square
TOOLS = {
    "square": _("Pick its column, then the square."),
    "start": _("Pick its column, then the square."),
    "heading": _("Pick N, E, S or W."),
    "on-white": _("Swap its card for the other turn."),
    "on-black": _("Swap its card for the other turn."),
}


def _rule_face(colour: str, turn: str) -> Face:
    return Face(Icon("ant", "rule", (colour, turn)))


def _rule_cards(walk: Walk) -> list[Piece]:
    rules = {(colour, walk.turn_on(colour)): cell for colour, cell in RULE_PLACES.items()}
    return [Piece(_rule_face(*it), cell, TURNS_NOW[it], loose=True) for it, cell in rules.items()]


class AntTabletop(Tabletop[Walk, Ant]):
    make_labels: ClassVar = {"column": WHERE, "place": WHERE, "facing": TO_WHAT}
    changing_rule = _("Turn as the two cards above the board say. Flip the square, then move.")

    def card(self, lesson: Lesson) -> QuestionCard:
        return CARD

    def pieces(self, state: Ant) -> list[Piece]:
        turn = HEADINGS.index(state.heading)
        ant = Piece(ANT, state.cell, _("the ant"), COMPASS_SKETCHES[state.heading], turn, True)
        return [ant, *([] if state.walk.has_the_usual_rule else _rule_cards(state.walk))]

    def lights(self, setup: Walk) -> list[tuple[Sequence[str], Text]]:
        return [
            ([Mark.PIECE, Mark.BLACK], _("A white square, and a black one")),
            ([Mark.POINTED], _("The ant’s square winks yellow")),
        ]

    def predicting(self, lesson: Lesson) -> Text:
        asked = _("Where will the ant be after 3 more steps? Its last step is step {step}.")
        return asked.filled(step=lesson.setup.steps)

    def sketch(self, setup: Walk, question: Question, choice: str) -> Sketch | None:
        return COMPASS_SKETCHES.get(choice)

    def stock(self) -> list[Face]:
        return [*self.materials(None), *(flag(way=way) for way in (None, *HEADINGS))]

    def goal_pieces(self, state: Ant) -> list[Piece]:
        walk = state.walk
        pieces = _rule_cards(walk) if walk.has_the_usual_rule else []  # any other always lies out
        if walk.goal.cell or walk.goal.heading:
            face, cell = flag(way=walk.goal.heading), walk.goal.cell or FLAG_PLACE
            pieces.append(Piece(face, cell, _("the goal’s flag"), loose=True))
        return pieces

    def missed(self, state: Ant) -> list[Cell]:
        return [state.walk.goal.cell or state.cell]

    def tool(self, draft: Walk, name: str) -> ListEntry:
        return ListEntry("", how=TOOLS[name])

    def materials(self, draft: Walk | None) -> list[Face]:
        return [_rule_face(*rule) for rule in TURNS_NOW]
