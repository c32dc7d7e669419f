"""Passing on: which table is to trace whose.

Each gets that of the nearest table before it, round the room, that it has not had yet. So passing
on again serves those that were late, and gives those that are ready another.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracetable.classroom.made import Made, made_by
from tracetable.classroom.station import Station
from tracetable.table.passed_on import origin_of
from tracetable.table.table import Table
from tracetable_engine.game import Phase

PLAYED = """SELECT DISTINCT desk, json_extract(body, '$.lesson') FROM records AS opening
            WHERE kind = 'open' AND class = ? AND json_extract(body, '$.lesson') LIKE '%@%'
            AND EXISTS (SELECT 1 FROM records
                        WHERE game = opening.game AND +kind IN ('answer', 'miss'))"""


class Pile(NamedTuple):
    """What one Make lesson has to pass on."""

    made: dict[str, Made]  # each table's latest
    had: set[tuple[str, str]]  # a table, and the table whose it has played


class Deal(NamedTuple):
    gets: dict[str, Made]
    unfinished: list[str]  # tables that have made nothing, and are left to carry on
    cut_off: list[str]  # those among `gets` that are in the middle of a game


def pile_of(db: sqlite3.Connection, class_number: int, lesson: str) -> Pile:
    made = {its.table: its for its in reversed(made_by(db, class_number, lesson))}
    played = ((desk, origin_of(name)) for desk, name in db.execute(PLAYED, [class_number]))
    return Pile(made, {(desk, its.table) for desk, its in played if its and its.lesson == lesson})


def deal(pile: Pile, stations: Iterable[Station], *, to_all: bool) -> Deal:
    """With `to_all`, even to tables that have made nothing."""
    dealt, names = Deal({}, [], []), {its.origin.name: its.table for its in pile.made.values()}
    for station in stations:
        number, table = station.number, station.table
        had = {maker for desk, maker in pile.had if desk == number}
        if table and table.game.lesson.id in names:
            had.add(names[table.game.lesson.id])
        if had and not (table and table.game.stage is Phase.DONE):
            continue  # it is still tracing one, or has gone on from one
        if not (had or to_all or number in pile.made):
            dealt.unfinished.append(number)
        elif made := _nearest_before(number, pile.made, had):
            dealt.gets[number] = made
            dealt.cut_off.extend([number] * _is_busy(table))
    return dealt


def _nearest_before(number: str, made: Mapping[str, Made], had: set[str]) -> Made | None:
    others = made.keys() - had - {number}
    return made[max(others, key=lambda it: (int(it) < int(number), int(it)))] if others else None


def _is_busy(table: Table | None) -> bool:
    return bool(table and table.sitting.answered and table.game.stage is not Phase.DONE)
