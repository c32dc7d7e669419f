"""A class's slips, but for those of games that were guessed.

A year of games takes a while to read, so this runs as a process: it is given a journal's path and
a class's number, and prints JSON.
"""

import json
import sqlite3
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import TypedDict, TypeVar

from tracetable.classroom.attention import is_guessing
from tracetable.store.journal import database
from tracetable.store.journal.answers import games_opened_by

Found = TypeVar("Found")


class Slips(TypedDict):
    made: dict[str, dict[str, int]]  # how often at each table. The most widespread is first
    guessed: dict[str, list[str]]  # the lessons that were left out at each table


def slips_of(db: sqlite3.Connection, class_number: int) -> Slips:
    made, guessed = defaultdict[str, Counter[str]](Counter), defaultdict[str, list[str]](list)
    for its in games_opened_by(db, class_number):
        answers = [entry.event for entry in its.answers]
        if is_guessing(answers):
            guessed[its.desk].append(its.opening.get("title", ""))
            continue
        for slip in filter(None, (answer.slip for answer in answers)):
            made[slip][its.desk] += 1
    commonest = sorted(made, key=lambda slip: (len(made[slip]), made[slip].total()), reverse=True)
    return {"made": {its: _by_table(made[its]) for its in commonest}, "guessed": _by_table(guessed)}


def _by_table(found: dict[str, Found]) -> dict[str, Found]:
    return {number: found[number] for number in sorted(found, key=int)}


if __name__ == "__main__":
    with database.reading(Path(sys.argv[1])) as journal:
        print(json.dumps(slips_of(journal, int(sys.argv[2]))))
