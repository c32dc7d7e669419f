"""A flowchart on paper."""

from tracetable.activities.common.sheet import ARROW, Sheet
from tracetable.activities.flowchart.words import BRANCHES, FlowchartWords
from tracetable.language.messages import _, listed
from tracetable_engine.flowchart import rules
from tracetable_engine.flowchart.chart import SHORT_LINE, Chart

LINES_A_PAGE = 40


def sheet(chart: Chart) -> Sheet:
    rows = sum(len(run["rows"]) for run in rules.key(chart)["runs"])
    numbers = [str(n) for n in SHORT_LINE] if chart.number_line == SHORT_LINE else []
    return Sheet(
        start=_("Try these starts, in order: {starts}.", starts=listed(map(str, chart.starts))),
        swap=_("Pass the cards on after every two starts."),
        columns=[FlowchartWords.columns["start"], _("box or branch"), _("value after the box")],
        lines=(rows // LINES_A_PAGE + 1) * LINES_A_PAGE,  # whole pages give nothing away
        narrow=True,
        tokens=[ARROW],
        numbers=chart.number_line,
        names=[(name, str(box.says)) for name, box in chart.boxes.items()],
        questions=[_("next box?"), _("yes or no?"), _("new n?"), _("write it")],
        choices=[list(BRANCHES.values()), numbers],
    )
