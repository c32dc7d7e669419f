"""Every answer, as CSV."""

import csv
import sqlite3
import time
from collections.abc import Mapping
from typing import TextIO

from tracetable.activities.folders import slips
from tracetable.store.journal.answers import every_game
from tracetable_engine.events import Event

# Excel reads UTF-8 rightly only after a byte-order mark.
COLUMNS = (
    *("\ufeffclass", "table", "game", "lesson", "title", "mode", "step", "seat", "role"),
    *("question", "answer", "right", "correct", "possible_slip", "time"),
)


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
