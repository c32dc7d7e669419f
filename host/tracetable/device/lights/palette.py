"""The colours of the lights. Each signal has one colour, whatever the lesson."""

from tracetable_engine.picture import Mark
from tracetable_hardware.panel import OFF, Colour

WHITE: Colour = (255, 255, 255)  # your turn
YELLOW: Colour = (255, 230, 0)  # this question; you are here
PINK: Colour = (255, 80, 150)  # chosen
OFFERED: Colour = (80, 15, 135)  # could be chosen
GREEN: Colour = (0, 200, 90)  # right; finished
BLUE: Colour = (0, 110, 255)  # counted; taken
AMBER: Colour = (255, 120, 0)  # look again. Nothing turns red for a wrong answer
VIOLET: Colour = (190, 70, 255)  # swap roles
CYAN: Colour = (0, 225, 255)  # lay a piece
READY: Colour = (0, 110, 50)  # a seat that has its new role card
FAINT: Colour = (70, 70, 70)
RAINBOW = (YELLOW, AMBER, (255, 60, 150), VIOLET, BLUE, GREEN)

# What only shows where things lie is dim, so that it is not taken for a car or a signal.
MARKS: dict[Mark, Colour] = {
    Mark.WHITE: (150, 150, 150),
    Mark.BLACK: OFF,
    Mark.PATH: (62, 62, 62),
    Mark.ACTION: (35, 70, 85),
    Mark.DECISION: (85, 68, 45),
    Mark.TRANSFORM: (60, 55, 90),
    Mark.TELEPORT: (45, 45, 100),
    Mark.FINISH: (55, 80, 50),
    Mark.SLOT: (25, 35, 70),
    Mark.SHELF: (55, 55, 55),
    Mark.COUNTED: BLUE,
    Mark.TARGET: (95, 85, 0),
    Mark.POINTED: WHITE,
    Mark.KEPT: (0, 70, 170),
    Mark.MET: GREEN,
    Mark.MISSED: AMBER,
    Mark.LAY: CYAN,
    Mark.LIFT: (0, 130, 150),
}
TOKENS: dict[str, Colour] = {
    "red": (255, 25, 25),
    "blue": (40, 100, 255),
    "yellow": YELLOW,
    "green": (40, 255, 90),
    "white": WHITE,
    "black": OFF,
    "slot": WHITE,
}
HALO: Colour = (215, 195, 120)  # the white squares at the corners of a token that is dark
# On a table with no compass, the edge that the ant or car faces glows.
GLOWS: dict[Colour, Colour] = {MARKS[Mark.WHITE]: (150, 200, 215), OFF: (0, 55, 65)}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """Return the colour that is `share` of the way from `start` to `end`."""
    (r, g, b), (to_r, to_g, to_b) = start, end
    return int(r + (to_r - r) * share), int(g + (to_g - g) * share), int(b + (to_b - b) * share)


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
