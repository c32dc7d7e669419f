"""What the maker offers for a program's task: the slips it has room for, or its parts to change."""

from typing import Any

from tracetable.activities.folders import task_presentation
from tracetable.views.web.editors import own_part
from tracetable_engine.activity import Activity, Json

REWORDINGS = {
    r'it needs "slip"\..*': "choose the slip that the other team makes.",
    r'this run has no room for the slip ".*': "this run has no room for that slip. Choose another.",
    r'the slip ".*" (cannot be made at step \d+)\..*': r"that slip \1. Choose another step.",
    r'Give a later "slip_step"': "Choose a later step",
    r"it needs \[changes\].*": "pupils have nothing to change yet. Add a part, and its options.",
    r"none of its \[changes\]": "none of the changes",
    r'Give a "goal" that': "Give it a goal that",
    r'or its "goal"': "or its goal",
    r"(is no part of this program\.).*": r"\1 Take it away.",
}


def choices(kind: object, traced: Activity[Any, Any], setup: Any) -> Json:
    options = own_part(traced.name, "options", lambda _: ())(setup)
    found = task_presentation(traced.name, str(kind)).maker_choices(traced, setup, options)
    return {"choices": found} if found else {}
