"""The teacher's key to a flowchart: a row for each box, and each start in short."""

from tracetable.activities.common.key import Key
from tracetable.activities.flowchart.words import written_in
from tracetable.language.language import ENGLISH
from tracetable_engine.lesson import Lesson


def key(lesson: Lesson) -> Key:
    rows, notes = [], []
    for run in lesson.key()["runs"]:
        for row in run["rows"]:
            says = ENGLISH.say(written_in(lesson.setup, row["box"]))
            rows.append(
                [str(run["start"]), row["box"], row["branch"] or "", str(row["value"]), says]
            )
        values = [run["start"], *(row["value"] for row in run["rows"] if not row["branch"])]
        notes.append(f"Start {run['start']} gives {run['output']}: {'→'.join(map(str, values))}")
    return Key(["start", "box", "branch", "value", "the box says"], rows, notes)
