"""A flowchart on paper."""

from tracetable.activities.common.sheet import ARROW, Sheet
from tracetable.activities.flowchart.words import FlowchartWords
from tracetable.language.messages import _, listed
from tracetable_engine.flowchart.chart import Chart


def sheet(chart: Chart) -> Sheet:
    has_both = len({box.is_test for box in chart.boxes.values()}) > 1
    return Sheet(
        start=_("Try these starts, in order: {starts}.", starts=listed(map(str, chart.starts))),
        swap=_("Pass the cards on after every two starts."),
        writing=_("Write one line of your trace for each test and each sum that you come to."),
        columns=[FlowchartWords.columns["start"], _("box or branch"), _("value after the box")],
        narrow=True,
        starts=chart.starts,
        closing="" if has_both else _("What does the flowchart do to each start?"),
        tokens=[ARROW],
        numbers=chart.number_line,
    )
