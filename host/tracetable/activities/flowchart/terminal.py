"""A flowchart on a terminal, where a cell holds four letters and the arrows are a list."""

from functools import partial

from tracetable.activities.flowchart.words import box_words
from tracetable.language.messages import Text, _, pgettext
from tracetable_engine.board import ALL_CELLS, Cell
from tracetable_engine.flowchart.chart import START
from tracetable_engine.flowchart.rules import Run


def glyphs(run: Run) -> dict[Cell, Text]:
    if run.over:
        return {}
    chart = run.chart
    numbers = zip(ALL_CELLS, chart.number_line, strict=False)
    return {
        **{cell: f"({n})" if n == run.value else str(n) for cell, n in numbers},
        **{cell: box_words(chart, name) for name, cell in chart.places.items()},
        **{chart.places[name]: str(box.says) for name, box in chart.boxes.items()},
        chart.places[START]: pgettext("the start box, in four letters at most", "go"),
    }


def legend(run: Run) -> list[Text]:
    box = partial(box_words, run.chart)
    straight, forked = _("{box} → {next}"), _("{box} yes → {yes}, no → {next}")
    return [
        straight.filled(box=box(START), next=box(run.chart.first)),
        *(
            (forked.filled(yes=box(its.yes)) if its.yes else straight).filled(
                box=box(name), next=box(its.next)
            )
            for name, its in run.chart.boxes.items()
        ),
    ]
