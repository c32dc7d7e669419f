"""What a teacher reads out of the journal: a table's games, common slips, and the CSV."""

import csv
import sqlite3
import time
from collections.abc import Mapping
from typing import NamedTuple, TextIO

from tracetable.activities.common.presentation import Slip
from tracetable.activities.folders import slips
from tracetable.store.journal.answers import every_game
from tracetable_engine.events import Event

# Excel reads UTF-8 rightly only after a byte-order mark.
COLUMNS = (
    *("\ufeffclass", "table", "game", "lesson", "title", "mode", "step", "seat", "role"),
    *("question", "answer", "right", "correct", "possible_slip", "time"),
)


class Listed(NamedTuple):
    id: str
    title: str
    mode: str
    class_number: int


class Commonly(NamedTuple):
    activity: str
    slip: Slip
    tables: int
    times: int


def games_of(db: sqlite3.Connection, desk: str, most: int = 40) -> list[Listed]:
    """The table's latest games that have an answer in them, newest first."""
    rows = db.execute(
        """SELECT game, json_extract(body, '$.title'), json_extract(body, '$.mode'), class
           FROM records AS opening WHERE kind = 'open' AND desk = ? AND EXISTS (
               SELECT 1 FROM records WHERE game = opening.game AND kind IN ('answer', 'miss'))
           ORDER BY id DESC LIMIT ?""",
        (desk, most),
    )
    return [Listed(*row) for row in rows]


def common_slips(db: sqlite3.Connection, class_number: int) -> list[Commonly]:
    """Each slip of this class, with how many tables made it and how often. Commonest first."""
    rows = db.execute(
        """SELECT json_extract(body, '$.slip'), count(DISTINCT desk), count(*) FROM records
           WHERE class = ? AND json_extract(body, '$.slip') IS NOT NULL
           GROUP BY 1 ORDER BY 2 DESC, 3 DESC""",
        [class_number],
    )
    known = slips()
    return [Commonly(*known[name], tables, times) for name, tables, times in rows if name in known]


def write_csv(db: sqlite3.Connection, names: Mapping[str, str], out: TextIO) -> int:
    """Every answer, wrong and undone ones too. Gives how many were too damaged to read."""
    sheet, damaged = csv.writer(out), 0
    rules = {name: slip.rule for name, (_, slip) in slips().items()}
    sheet.writerow(COLUMNS)
    for its in every_game(db):
        damaged += its.damaged
        table = names.get(its.desk, its.desk)
        about = its.class_number, table, its.game, its.lesson, its.title, its.mode
        for at, answer in its.answers:
            sheet.writerow(map(_as_text, [*about, *_cells(answer, at, rules)]))
    return damaged


def _cells(answer: Event, at: int, rules: Mapping[str, str]) -> list[object]:
    said = answer.step, answer.seat, answer.role, answer.question, answer.choice, answer.right
    correct = answer.right and ("no" if answer.is_wrong else "yes")
    when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at))
    return [*said, correct, rules.get(answer.slip or ""), when]


def _as_text(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if risky else value
