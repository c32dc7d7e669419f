"""A flowchart's roles and rule, without words. The numbers are only an example."""

from tracetable.activities.common.part import Part
from tracetable.activities.common.pictures import (
    CROSS,
    EYE,
    TICK,
    WRITE,
    YES_OR_NO,
    Comic,
    Pictures,
    sign,
)

FOLLOW, TEST = Part("flowchart", "following"), Part("flowchart", "diamond", (">", 7))
SUM = Part("flowchart", "oblong", ("+", 3))
SIX, NINE = sign("figure", 6), sign("figure", 9)
RULE = Comic([[SIX, TEST, CROSS, SIX], [NINE, TEST, TICK, NINE], [SIX, SUM, NINE]])

PICTURES = Pictures(
    roles={
        "reader": Comic([[EYE, FOLLOW], [sign("finger"), sign("say", SUM, TEST)]]),
        "mover": Comic([[SIX, SUM], [sign("say", NINE), sign("move")]]),
        "checker": Comic([[NINE, TEST], [YES_OR_NO, WRITE]]),
    },
    rule=lambda _: RULE,
)
