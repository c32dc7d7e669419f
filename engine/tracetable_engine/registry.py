"""Every activity, under the name that a lesson file gives."""

from typing import Any

from tracetable_engine.activity import Activity
from tracetable_engine.ant import ANT
from tracetable_engine.ant import variants as ant
from tracetable_engine.flowchart import FLOWCHART
from tracetable_engine.flowchart import variants as flowchart
from tracetable_engine.garden import GARDEN
from tracetable_engine.garden import variants as garden
from tracetable_engine.practice import PRACTICE
from tracetable_engine.varying import Variation

ACTIVITIES: dict[str, Activity[Any, Any]] = {a.name: a for a in (ANT, FLOWCHART, GARDEN, PRACTICE)}
VARIATIONS: dict[str, Variation[Any]] = {
    ANT.name: ant.VARIATION,
    FLOWCHART.name: flowchart.VARIATION,
    GARDEN.name: garden.VARIATION,
}
