"""What the maker offers for a program's task: the slips it has room for, or its parts to change."""

from typing import Any

from tracetable.activities.folders import presentation
from tracetable.language.language import ENGLISH
from tracetable.views.web.editors import own_part
from tracetable_engine.activity import Activity, Json
from tracetable_engine.tasks.find import Find, traps
from tracetable_engine.tasks.mend import Mend
from tracetable_engine.tasks.trial import workshop_of

MOST_STEPS = 50
FAULT_WORDS = {
    ("missing", "slip"): "choose the slip that the other team makes.",
    ("no-room", "slip"): "this run has no room for that slip. Choose another.",
    ("no-room", "slip_step"): "that slip cannot be made at step {step}. Choose another step.",
    ("missing", "changes"): "pupils have nothing to change yet. Add a part, and its options.",
    ("no-such-part", None): "{part} is no part of this program. Take it away.",
}


def choices(kind: object, traced: Activity[Any, Any], setup: Any) -> Json:
    if kind == Find.kind:
        return {"choices": {"slips": _slips(traced, setup)}}
    return {"choices": {"parts": _parts(traced, setup)}} if kind == Mend.kind else {}


def _slips(traced: Activity[Any, Any], setup: Any) -> Json:
    steps: dict[str, set[int]] = {}
    for trap in traps(traced, setup):
        steps.setdefault(trap.slip, set()).add(trap.question.number)
    known = presentation(traced.name).slips
    return {
        slip: {"rule": known[slip].rule, "steps": sorted(its)[:MOST_STEPS]}
        for slip, its in steps.items()
    }


def _parts(traced: Activity[Any, Any], setup: Any) -> Json:
    """A part with no options listed has too many, so they are typed."""
    say, words = ENGLISH.say, presentation(traced.name).workshop
    listed = own_part(traced.name, "options", lambda _: ())(setup)
    return {
        name: {
            "label": say(words.part(setup, name)),
            "now": part.now,
            "options": {
                it: say(words.option(setup, name, it))
                for it in filter(None, map(part.option, listed))
            },
        }
        for name, part in workshop_of(traced).parts(setup).items()
    }
