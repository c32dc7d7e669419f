"""Showing the ant walk."""

from tracetable.activities.ant import (
    buttons,
    key,
    pictures,
    sheet,
    slips,
    tabletop,
    words,
    workshop,
)
from tracetable.activities.common.concepts import Concept
from tracetable.activities.common.presentation import Page, Presentation
from tracetable_engine.ant.highway import long_walk

PRESENTATION = Presentation(
    words=words.AntWords(),
    tabletop=tabletop.AntTabletop(),
    workshop=workshop.AntWorkshopWords(),
    pictures=pictures.PICTURES,
    slips=slips.SLIPS,
    concepts={
        "colour": Concept.STATE,
        "turn": Concept.CONDITION,
        "heading": Concept.VALUE,
        "becomes": Concept.VALUE,
        "to": Concept.DIRECTION,
    },
    buttons=buttons.buttons,
    key=key.key,
    sheet=sheet.sheet,
    pages={"highway": Page("Highway", lambda: {"walk": long_walk(11_500)})},
    menu_light=(110, 100, 0),
)
