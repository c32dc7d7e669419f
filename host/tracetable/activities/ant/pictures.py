"""The ant's roles and rule, without words."""

from tracetable.activities.common.part import Part
from tracetable.activities.common.pictures import EYE, WRITE, Comic, Pictures, sign
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.ant.rules import OTHER


def _ant(name: str, *arguments: object) -> Part:
    return Part("ant", name, arguments)


def _a_step_on(colour: str, turn: str) -> list[Part]:
    return [
        _ant("standing", colour),
        _ant("turning", colour, turn),
        _ant("standing", OTHER[colour], turn),
        _ant("stepping", OTHER[colour], turn),
    ]


def _rule(walk: Walk) -> Comic:
    return Comic([_a_step_on(colour, walk.turn_on(colour)) for colour in ("white", "black")])


WHICH_COLOUR = sign("say", _ant("plain", "white"), _ant("plain", "black"))
WHICH_TURN = sign("say", _ant("bend", "left"), _ant("bend", "right"))
PICTURES = Pictures(
    roles={
        "reader": Comic([[EYE, _ant("standing", "white")], [WHICH_COLOUR, WHICH_TURN]]),
        "updater": Comic(
            [
                [_ant("turning", "white", "right"), sign("say", sign("compass"))],
                [_ant("flipping"), WHICH_COLOUR],
            ]
        ),
        "recorder": Comic(
            [[sign("finger"), _ant("stepping", "black", "right")], [EYE, WRITE]],
        ),
    },
    rule=_rule,
)
