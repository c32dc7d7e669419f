"""A garden's roles and rule, without words. The cars are only an example."""

from tracetable.activities.common.part import Part
from tracetable.activities.common.pictures import CROSS, EYE, TICK, YES_OR_NO, Comic, Pictures, sign


def _garden(name: str, *arguments: object) -> Part:
    return Part("garden", name, arguments)


ROUND, SQUARE = _garden("on_wheels", "circle"), _garden("on_wheels", "square")
GATE = _garden("barrier", "circle")
SHAPES = sign("say", _garden("look", "heart", None), _garden("look", "triangle", None))
RULE = Comic(
    [
        [ROUND, GATE, TICK, _garden("barrier", "circle", "open")],
        [SQUARE, GATE, CROSS, _garden("barrier", "square", "shut")],
    ]
)

PICTURES = Pictures(
    roles={
        "reader": Comic([[EYE, ROUND], [GATE, YES_OR_NO]]),
        "driver": Comic(
            [[_garden("wheel"), sign("say", sign("compass"))], [sign("finger"), ROUND]]
        ),
        "keeper": Comic(
            [[_garden("lapping"), sign("say", sign("figure", 1), sign("figure", 2))], [EYE, SHAPES]]
        ),
    },
    rule=lambda _: RULE,
)
