"""The colours of the lights. What must be told apart differs in brightness, not only in hue."""

from tracetable_engine.picture import Mark
from tracetable_hardware.panel import OFF, Colour

YELLOW: Colour = (255, 230, 0)
BLUE: Colour = (0, 110, 255)
WHITE: Colour = (255, 255, 255)
AMBER: Colour = (255, 120, 0)  # "look again". Nothing turns red for a wrong answer
GREEN: Colour = (0, 200, 90)
VIOLET: Colour = (200, 90, 255)
FAINT: Colour = (70, 70, 70)
CURSOR: Colour = (90, 200, 255)
RAINBOW = (YELLOW, AMBER, (255, 60, 150), VIOLET, BLUE, GREEN)

MARKS: dict[Mark, Colour] = {
    Mark.WHITE: (135, 135, 135),
    Mark.BLACK: OFF,
    Mark.PATH: (78, 78, 78),
    Mark.ACTION: (0, 120, 135),
    Mark.DECISION: (165, 80, 0),
    Mark.TRANSFORM: (150, 45, 130),
    Mark.TELEPORT: (85, 50, 180),
    Mark.FINISH: (50, 140, 40),
    Mark.SLOT: (25, 40, 95),
    Mark.COUNTED: BLUE,
    Mark.TARGET: (95, 85, 0),
}
TOKENS: dict[str, Colour] = {
    "ant-on-white": YELLOW,
    "ant-on-black": (0, 70, 255),
    "slot": VIOLET,
    "red": (255, 40, 40),
    "blue": (50, 130, 255),
    "yellow": YELLOW,
    "green": (40, 255, 90),
    "white": WHITE,
}
# On a table with no compass, the edge that the ant or car faces glows.
GLOWS: dict[Colour, Colour] = {MARKS[Mark.WHITE]: (140, 180, 190), OFF: (0, 55, 65)}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour this share of the way from one to the other."""
    (r, g, b), (to_r, to_g, to_b) = start, end
    return int(r + (to_r - r) * share), int(g + (to_g - g) * share), int(b + (to_b - b) * share)


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
