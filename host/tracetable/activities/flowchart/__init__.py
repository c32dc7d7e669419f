"""Showing a flowchart."""

from tracetable.activities.common.concepts import Concept
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.flowchart import (
    buttons,
    key,
    pictures,
    sheet,
    slips,
    tabletop,
    terminal,
    words,
    workshop,
)
from tracetable_engine.flowchart import arrows
from tracetable_engine.flowchart.chart import BOX_PLACES

PRESENTATION = Presentation(
    words=words.FlowchartWords(),
    tabletop=tabletop.FlowchartTabletop(),
    workshop=workshop.FlowchartWorkshopWords(),
    pictures=pictures.PICTURES,
    slips=slips.SLIPS,
    concepts={
        "box": Concept.LOOP,
        "branch": Concept.CONDITION,
        "value": Concept.VALUE,
    },
    drawing={
        "arrows": arrows.arrows,
        "crosses": arrows.crosses,
        "written_in": words.written_in,
        "width_of": lambda cell: 150 if cell in BOX_PLACES else 92,
        "BOX_PLACES": BOX_PLACES,
        "BRANCHES": words.BRANCHES,
    },
    buttons=buttons.buttons,
    key=key.key,
    sheet=sheet.sheet,
    glyphs=terminal.glyphs,
    legend=terminal.legend,
    menu_light=(0, 70, 160),
)
