"""A report's sentences, tables and charts, so that the page, the PDF and the terminal agree."""

from pathlib import Path

from markupsafe import Markup

from tracetable.activities.drawing import templates
from tracetable.classroom import visits
from tracetable.classroom.progress.tries import FEW
from tracetable.language.language import ENGLISH
from tracetable_engine.activity import Json

VISITS_CHARTED = 12
NOTHING = {"asked": 0, "right_first_time": 0}
CAUTION = (
    "These figures count what trios answered together. They are not a test of any child, and they "
    "do not measure learning: lessons differ from visit to visit, and a lesson played again is "
    "easier."
)
COUNTING = (
    "Right first time is a trio’s first answer to each question in a game. Later tries do not "
    "count, nor do the practice, laying tiles, or questions with one choice."
)
FEW_NOTE = f"A figure marked * rests on fewer than {FEW} answers, and may be chance."


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def figure(tally: Json) -> Json:
    """A share right first time, never without the answers that it rests on."""
    asked, right = tally["asked"], tally["right_first_time"]
    percent, is_few = round(100 * right / asked) if asked else 0, asked < FEW
    if 0 < right < asked:
        percent = min(max(percent, 1), 99)
    return {
        "asked": asked,
        "percent": percent,
        "is_few": is_few,
        "share": f"{percent}%{'*' * is_few}" if asked else "–",
        "count": f"{right:,} of {asked:,}" if asked else "",
    }


def summary(report: Json) -> str:
    if not report["tables"]:
        return "This class has given no answers yet."
    tables, lessons, came = (len(report[part]) for part in ("tables", "lessons", "visits"))
    played = (
        f"{counted(tables, 'table')} played {counted(lessons, 'lesson')} "
        f"in {counted(came, 'visit')}."
    )
    if not report["asked"]:
        return f"{played} No answer has been checked, so there are no figures yet."
    return "{} Right first time: {count} answers ({share}).".format(played, **figure(report))


def notes(report: Json) -> list[str]:
    """What a reader must know, to read the figures fairly."""
    guessed = sum(table["guessed_games"] for table in report["tables"])
    if_any = {
        "Not checked, and in no figure: {} in Step mode.": (report["not_checked"], "answer"),
        "Wrong about as often as guessing would be: {}. Such games count in right first time, "
        "but not towards the hardest questions.": (guessed, "game"),
        "Left out, as the journal is damaged: {}.": (report["damaged"], "answer"),
    }
    said = [note.format(counted(*amount)) for note, amount in if_any.items() if amount[0]]
    lost = [f"The journal is damaged. {report['lost']}"] if report.get("lost") else []
    return [CAUTION, COUNTING, FEW_NOTE, *said, *lost, visits.RULE]


def shown(report: Json) -> Json:
    concepts = list(report["concepts"])
    latest = report["visits"][-VISITS_CHARTED:]

    def of(part: Json, concept: str | None) -> Json:
        return figure(part["concepts"].get(concept, NOTHING) if concept else part)

    return {
        "name": report["class"]["name"],
        "summary": summary(report),
        "notes": notes(report),
        "caution": CAUTION,
        "few": FEW_NOTE,
        "visit_rule": visits.RULE,
        "concepts": [{"name": concept.capitalize(), **of(report, concept)} for concept in concepts],
        "charts": [
            _chart(
                concept or "all concepts", {visit["visit"]: of(visit, concept) for visit in latest}
            )
            for concept in ([None, *concepts] if concepts else [])
        ],
        "chart_key": _chart_key(len(report["visits"])),
        "tables": [
            {
                "name": table["name"],
                "number": table["table_number"],
                "figures": [of(table, concept) for concept in concepts],
                "note": _note_on(table),
            }
            for table in report["tables"]
        ],
        "lessons": [
            {"title": title, "states": [table["lessons"].get(id, "") for table in report["tables"]]}
            for id, title in report["lessons"].items()
        ],
        "hardest": [question | figure(question) for question in report["hardest"]],
        "teach_next": report["teach_next"],
    }


def _note_on(table: Json) -> str:
    guessed, unchecked = table["guessed_games"], table["not_checked"]
    said = [
        guessed and f"possibly guessed {counted(guessed, 'game')}",
        unchecked and f"{counted(unchecked, 'answer')} not checked",
    ]
    return "; ".join(filter(None, said))


def _chart(name: str, figures: dict[int, Json]) -> Json:
    chart = templates(ENGLISH, Path(__file__).parent).get_template("visits.svg")
    return {"name": name.capitalize(), "svg": Markup(chart.render(name=name, figures=figures))}


def _chart_key(visits: int) -> str:
    key = "Each column is a visit: the percentage right first time, and under it how many answers."
    rest = f" These are the latest {VISITS_CHARTED} of {visits}; the workbook has all."
    return key + rest * (visits > VISITS_CHARTED)
