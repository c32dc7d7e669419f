"""Showing Find, Mend and Make, for any activity, through that activity's own presentation."""

from dataclasses import replace

from tracetable.activities.common.presentation import Presentation
from tracetable.activities.tasks import bench, find, key, sheet
from tracetable.activities.tasks.tabletop import BenchTabletop, FindTabletop
from tracetable_engine.tasks.find import Find


def with_a_task(traced: Presentation, kind: str) -> Presentation:
    shown = replace(
        traced,
        tabletop=FindTabletop(traced),
        key=lambda lesson: key.key(traced, lesson),
        task_sheet=lambda lesson: sheet.sheet(traced, lesson),
        glyphs=lambda state: traced.glyphs(state.run),
        legend=lambda state: traced.legend(state.run),
    )
    if kind == Find.kind:
        words = find.FindWords(traced)
        return replace(shown, words=words, buttons=words.buttons)
    at_the_bench = bench.BenchWords(traced, kind)
    tabletop = BenchTabletop(traced)
    return replace(shown, words=at_the_bench, buttons=at_the_bench.buttons, tabletop=tabletop)
