"""Showing a garden: a track, or a puzzle."""

from tracetable.activities.common.concepts import Concept
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.garden import (
    buttons,
    drawing,
    key,
    pictures,
    roads,
    sheet,
    slips,
    tabletop,
    terminal,
    words,
    workshop,
)

PRESENTATION = Presentation(
    words=words.GardenWords(),
    tabletop=tabletop.GardenTabletop(),
    workshop=workshop.GardenWorkshopWords(),
    pictures=pictures.PICTURES,
    slips=slips.SLIPS,
    concepts={
        "gate": Concept.CONDITION,
        "way": Concept.DIRECTION,
        "laps": Concept.LOOP,
        "shape": Concept.VALUE,
        "colour": Concept.VALUE,
    },
    drawing={
        "road_links": roads.road_links,
        "lap_circles": drawing.lap_circles,
        "tile_cells": drawing.tile_cells,
        "parking": drawing.parking,
        "trail": drawing.trail,
    },
    buttons=buttons.buttons,
    key=key.key,
    sheet=sheet.sheet,
    glyphs=terminal.glyphs,
    legend=terminal.legend,
)
