"""What the maker offers for a program's task: the slips it has room for, or its parts to change."""

from typing import Any

from tracetable.activities.folders import task_presentation
from tracetable.views.web.maker.editors import own_part
from tracetable_engine.activity import Activity, Json

MOST_STEPS = 50
FAULT_WORDS = {
    ("missing", "slip"): "choose the slip that the other team makes.",
    ("no-room", "slip"): "this run has no room for that slip. Choose another.",
    ("no-room", "slip_step"): "that slip cannot be made at step {step}. Choose another step.",
    ("missing", "changes"): "pupils have nothing to change yet. Add a part, and its options.",
    ("no-such-part", None): "{part} is no part of this program. Take it away.",
}


def choices(kind: object, traced: Activity[Any, Any], setup: Any) -> Json:
    options = own_part(traced.name, "options", lambda _: ())(setup)
    found = task_presentation(traced.name, str(kind)).maker_choices(traced, setup, options)
    return {"choices": found} if found else {}
