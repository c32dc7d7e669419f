"""For the teacher: the wrong rules that the engine spots in a garden."""

from tracetable.activities.common.presentation import Slip

SLIPS = {
    "a-lap-early": Slip(
        "leaves a lap early", "How many laps are counted, and how many does the gate want?"
    ),
    "a-lap-late": Slip("leaves a lap late", "What is the smallest count that opens this gate?"),
    "before-the-transform": Slip(
        "judges the sprout as it was before a transform",
        "What does the sprout look like now, at the gate?",
    ),
}
