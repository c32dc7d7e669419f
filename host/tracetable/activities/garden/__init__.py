"""How a garden's track or puzzle is shown. PRESENTATION gathers this folder's parts."""

from tracetable.activities.common.presentation import Concept, Presentation, Slip
from tracetable.activities.garden import paper, pieces, screen, tabletop, words

SLIPS = {
    "a-lap-early": Slip(
        "leaves a lap early", "How many laps are counted, and how many does the gate want?"
    ),
    "a-lap-late": Slip("leaves a lap late", "What is the smallest count that opens this gate?"),
    "before-the-transform": Slip(
        "judges the car as it was before a transform",
        "What does the car look like now, at the gate?",
    ),
    "takes-the-other-way": Slip(
        "answers the gate, and then takes its other way", "Which way is for yes, and which for no?"
    ),
    "misses-the-transform": Slip(
        "drives over a transform without changing", "What does this tile do to every car on it?"
    ),
    "forgets-to-count": Slip(
        "passes the counter without counting", "What happens each time the car is on the counter?"
    ),
}


PRESENTATION = Presentation(
    words=words.GardenWords(),
    tabletop=tabletop.GardenTabletop(),
    workshop=words.GardenWorkshopWords(),
    pictures=paper.PICTURES,
    slips=SLIPS,
    concepts={
        "gate": Concept.CONDITION,
        "way": Concept.DIRECTION,
        "laps": Concept.LOOP,
        "shape": Concept.VALUE,
        "colour": Concept.VALUE,
    },
    drawing={
        "road_links": pieces.road_links,
        "lap_circles": screen.lap_circles,
        "tile_cells": screen.tile_cells,
        "parking": screen.parking,
        "trail": screen.trail,
    },
    buttons=screen.buttons,
    key=paper.key,
    sheet=paper.sheet,
    glyphs=screen.glyphs,
    legend=screen.legend,
)
