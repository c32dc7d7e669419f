"""An ant walk on paper."""

from tracetable.activities.common.part import Part
from tracetable.activities.common.sheet import ARROW, MORE_LINES, Sheet, lines_for
from tracetable.activities.common.words import WAYS
from tracetable.language.messages import _, ngettext, sentences
from tracetable_engine.ant import rules
from tracetable_engine.ant.lesson import Walk

START = _("The ant starts on {cell}, facing {way}. Write B on a square when it turns black.")
EDGE = _("If the ant turns to face off the board, stop there.")
WRITING = _("Write one line of your trace for each step.")
A_PAGE = 25  # lines


def sheet(walk: Walk) -> Sheet:
    start = START.filled(cell=str(walk.start), way=WAYS[walk.heading])
    steps = ngettext("Do {count} step.", "Do {count} steps.", walk.steps)
    begun = len(rules.key(walk)["steps"]) + 1  # the turn at the edge takes a line too
    lines = min(walk.steps, max(A_PAGE, lines_for(begun)))  # fewer would tell of the edge
    return Sheet(
        start=sentences([start, steps, EDGE]),  # of every walk, so that it tells of none
        ticket_start=sentences([start, EDGE]),
        swap=_("Pass the cards on after every third step."),
        writing=sentences([steps, WRITING, MORE_LINES if lines < walk.steps else ""]),
        columns=[_("colour"), _("turn"), _("heading"), _("destination"), _("new colour")],
        lines=lines,
        tokens=[Part("ant", "ant"), ARROW],
    )
