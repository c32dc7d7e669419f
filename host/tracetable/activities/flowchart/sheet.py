"""A flowchart on paper."""

from tracetable.activities.common.sheet import ARROW, Sheet
from tracetable.activities.flowchart.words import FlowchartWords, written_in
from tracetable.language.messages import _, listed
from tracetable_engine.flowchart import rules
from tracetable_engine.flowchart.chart import Chart

LINES_A_PAGE = 40


def sheet(chart: Chart) -> Sheet:
    rows = sum(len(run["rows"]) for run in rules.key(chart)["runs"])
    return Sheet(
        start=_("Try these starts, in order: {starts}.", starts=listed(map(str, chart.starts))),
        swap=_("Pass the cards on after every two starts."),
        columns=[FlowchartWords.columns["start"], _("box or branch"), _("value after the box")],
        lines=(rows // LINES_A_PAGE + 1) * LINES_A_PAGE,  # whole pages give nothing away
        narrow=True,
        tokens=[ARROW],
        numbers=chart.number_line,
        names=[(name, written_in(chart, name)) for name in chart.boxes],
    )
