"""Every activity, under the name that a lesson file gives."""

from typing import Any

from tracetable_engine.activity import Activity
from tracetable_engine.ant import ANT
from tracetable_engine.flowchart import FLOWCHART
from tracetable_engine.garden import GARDEN
from tracetable_engine.practice import PRACTICE

ACTIVITIES: dict[str, Activity[Any, Any]] = {a.name: a for a in (ANT, FLOWCHART, GARDEN, PRACTICE)}
