"""An ant walk on paper."""

from tracetable.activities.common.part import Part
from tracetable.activities.common.sheet import ARROW, Sheet
from tracetable.activities.common.words import WAYS
from tracetable.language.messages import _
from tracetable_engine.ant.lesson import Walk

START = _("The ant starts on {cell}, facing {way}. Write B on a square when it turns black.")


def sheet(walk: Walk) -> Sheet:
    return Sheet(
        start=START.filled(cell=str(walk.start), way=WAYS[walk.heading]),
        swap=_("Pass the cards on after every third step."),
        columns=[_("colour"), _("turn"), _("heading"), _("destination"), _("new colour")],
        lines=max(8, walk.steps),
        tokens=[Part("ant", "ant"), ARROW],
    )
