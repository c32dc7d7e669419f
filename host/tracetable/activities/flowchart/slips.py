"""For the teacher: the wrong rules that the engine spots on a flowchart."""

from tracetable.activities.common.presentation import Slip

SLIPS = {
    "or-equal": Slip("reads < as ≤ (or > as ≥)", "Can a number be less than itself, or more?"),
    "goes-round-once": Slip(
        "stops after the sum, or goes round only once", "Where does the arrow out of this box lead?"
    ),
    "calculates-first": Slip(
        "calculates before testing", "Which box does your finger reach first?"
    ),
    "tests-again": Slip(
        "tests again after the last sum", "Is there an arrow from this box back to the test?"
    ),
}
