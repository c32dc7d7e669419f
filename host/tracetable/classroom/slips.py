"""A class's slips in each visit, leaving out games that were guessed."""

import sqlite3
from pathlib import Path
from typing import TypedDict

from tracetable.classroom.attention import is_guessing
from tracetable.classroom.visits import number_visits
from tracetable.store.journal import database
from tracetable.store.journal.games import Entry, Visit, played_games
from tracetable_engine.events import Event


class SlipInGame(TypedDict):
    """A slip, or guessing, in one game."""

    table: str
    game: str  # its id, and that of the record that it has got to
    title: str
    at: int  # which of the game's answers shows it first
    times: int


class VisitSlips(TypedDict):
    visit: int
    made: dict[str, list[SlipInGame]]  # the most widespread is first
    guessed: list[SlipInGame]


def slips_of(db: sqlite3.Connection, class_id: str) -> list[VisitSlips]:
    """Return a class's slips by visit, the latest visit first."""
    ends, seen = list[Entry](), dict[tuple[Visit, str | None, str], SlipInGame]()
    for game in played_games(db, class_id):
        answers = [entry for entry in game.entries if entry.event.is_answer]
        events = [entry.event for entry in answers]
        is_guessed, taken_back = is_guessing(events), _picks_taken_back(events)
        ends += (*{e.visit: e for e in game.answers}.values(), *game.answers[:1])
        title = game.opening.title if game.opening else ""
        for at, entry in enumerate(answers):
            if not (entry.is_shared or at in taken_back) and (is_guessed or entry.event.slip):
                key = entry.visit, None if is_guessed else entry.event.slip, game.last
                first = SlipInGame(
                    table=game.desk, game=f"{game.game} {game.last}", title=title, at=at, times=0
                )
                seen.setdefault(key, first)["times"] += 1
    numbers = number_visits(ends)
    visits = {
        n: VisitSlips(visit=n, made={}, guessed=[]) for n in sorted(numbers.values(), reverse=True)
    }
    for (visit, slip, _), sighting in sorted(seen.items(), key=lambda item: int(item[1]["table"])):
        slips = visits[numbers[visit]]
        (slips["made"].setdefault(slip, []) if slip else slips["guessed"]).append(sighting)
    for slips in visits.values():
        slips["made"] = dict(sorted(slips["made"].items(), key=_spread, reverse=True))
    return [*visits.values()]


def _picks_taken_back(answers: list[Event]) -> set[int]:
    """Return the places of the predictions that a seat made again in the same round."""
    picks = {at: (it.step, it.seat) for at, it in enumerate(answers) if it.is_prediction}
    latest = {whose: at for at, whose in picks.items()}
    return picks.keys() - latest.values()


def _spread(slip: tuple[str, list[SlipInGame]]) -> tuple[int, int]:
    return len({seen["table"] for seen in slip[1]}), sum(seen["times"] for seen in slip[1])


def read_slips(journal: Path, class_id: str) -> list[VisitSlips]:
    """Open the journal and return `slips_of`.

    Run it in a worker: a year of games is slow to read.
    """
    with database.reading(journal) as db:
        return slips_of(db, class_id)
