"""The ant's board."""

from tracetable_engine.ant.rules import COLOURS, TURNS, Ant
from tracetable_engine.board import ALL_CELLS, CELLS
from tracetable_engine.picture import Mark, Mood, Picture, Token

ALL_WHITE = dict.fromkeys(ALL_CELLS, Mark.WHITE)


def picture(ant: Ant) -> Picture:
    return Picture(
        marks=ALL_WHITE | dict.fromkeys(ant.black, Mark.BLACK),
        tokens=(Token(ant.cell, ant.colour, Mood.CLEAR),),
        heading=ant.heading,
        places=CELLS,
        card=COLOURS + TURNS,
    )
