"""Showing a garden: a track, or a puzzle."""

from tracetable.activities.common.concepts import Concept
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.garden import (
    buttons,
    key,
    roads,
    sheet,
    slips,
    tabletop,
    terminal,
    words,
)
from tracetable_engine.garden.picture import shows_laps

PRESENTATION = Presentation(
    words=words.GardenWords(),
    tabletop=tabletop.GardenTabletop(),
    slips=slips.SLIPS,
    concepts={
        "gate": Concept.CONDITION,
        "way": Concept.DIRECTION,
        "laps": Concept.LOOP,
        "shape": Concept.VALUE,
        "colour": Concept.VALUE,
    },
    drawing={"road_links": roads.road_links, "shows_laps": shows_laps},
    buttons=buttons.buttons,
    key=key.key,
    sheet=sheet.sheet,
    glyphs=terminal.glyphs,
    legend=terminal.legend,
)
