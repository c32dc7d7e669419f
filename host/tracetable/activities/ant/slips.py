"""For the teacher: the wrong rules that the engine spots on the ant walk."""

from tracetable.activities.common.presentation import Slip

SLIPS = {
    "left-is-west": Slip(
        "takes left to mean west", "Which way is the ant facing? Where is its left hand?"
    ),
    "own-left": Slip(
        "turns to their own left, not the ant’s",
        "Can you stand and face the way the ant faces, then turn?",
    ),
    "forgets-the-change": Slip(
        "forgets that the board changes", "What happens to a square each time the ant leaves it?"
    ),
    "turns-the-other-way": Slip(
        "has the turning rule the other way round", "What does the rule say for this colour?"
    ),
    "moves-before-turning": Slip(
        "moves before turning", "What are the parts of one step, in order?"
    ),
}
