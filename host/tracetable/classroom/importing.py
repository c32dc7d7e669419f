"""Takes a planned import into a room, even while it plays, and says what was added."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from tracetable.classroom.outcome import named
from tracetable.classroom.room import Room
from tracetable.classroom.station import LocalStation
from tracetable.machine.files import cause_of
from tracetable.store.backup.lessons import bring_in_lessons
from tracetable.store.backup.plan import Plan
from tracetable.store.backup.taking import Outdated, take
from tracetable.store.journal.database import is_damage
from tracetable.store.journal.register import Shelf
from tracetable_engine.reading.faults import Refused

PASSING = ".passing-"  # how the folders begin that backups are unpacked in
AT_THE_HUB = "this table has joined a hub, so its classes are the hub's. Import it at the hub."


@contextmanager
def in_a_teachers_words(folder: Path) -> Iterator[None]:
    """For a fault of the disk that an import is made on."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        mend = "Check that it has room and that you may write there, and import again."
        if is_damage(error):
            mend = "Its journal is damaged. Import into a new folder, with --data."
        raise OSError(f"Nothing was imported into {folder}: {cause_of(error)}. {mend}") from None


async def take_in(room: Room, unpacked: Path, plan: Plan) -> list[str]:
    """Raises Outdated if the plan must be made again."""
    journal, folder = room.journal, room.journal.path.parent
    if journal.register.from_hub:
        raise Refused(str(folder), AT_THE_HUB)
    if journal.writer.trouble:
        raise OSError("the disk cannot be written just now")
    if [*journal.register.classes] != plan.classes_then:
        raise Outdated
    playing = journal.register.playing
    turns = {its.number: its.table.sitting.turn for its in room.local_stations}
    with _holding_still(room, plan):
        await _enter(room, unpacked, plan)
        journal.forget(plan.places, plan.growing)
    is_idle = not any(its.table.sitting.answered for its in room.local_stations)
    if plan.playing and is_idle:
        _change_to_their_class(room, plan, plan.playing)
    for station in room.local_stations:
        if (station.number, playing) in plan.places and playing == journal.register.playing:
            _go_to_its_place(room, station, turns.get(station.number, ""))
    room.see_to_needs()
    names = _name_the_tables(room, plan)
    said = _in_words(room, plan, names)
    try:
        await asyncio.to_thread(bring_in_lessons, unpacked, folder)
    except OSError as error:
        said.append(
            f"But the lessons could not be saved: {cause_of(error)}. Import again for them."
        )
    await asyncio.to_thread(room.library.look_again)
    if names or plan.picos:
        await asyncio.to_thread(room.settings.save)
    return [*said, *filter(None, [room.settings.trouble])]


@contextmanager
def _holding_still(room: Room, plan: Plan) -> Iterator[None]:
    """A game cannot be played on while the rest of it is being entered. No other table waits."""
    tables = [
        station.table
        for station in room.local_stations
        for games in [filter(None, (station.table.sitting, station.table.previous))]
        if any((its.id, station.number) in plan.growing for its in games)
    ]
    held = [table for table in tables if table.hold(True)]
    try:
        yield
    finally:
        for table in held:
            table.hold(False)


async def _enter(room: Room, unpacked: Path, plan: Plan) -> None:
    """The new classes are listed first, so that one made meanwhile takes none of their numbers."""
    journal, before = room.journal, room.journal.register
    playing = before.playing if room.stations else plan.playing or before.playing
    after = replace(before, classes=tuple(plan.classes), playing=playing)
    journal.register = after = after.with_classes(
        [replace(after.playing_class, shelf=Shelf.IN_USE)]
    )
    try:
        await asyncio.wrap_future(journal.writer.run(partial(take, unpacked, plan, after)))
    except Exception:
        now = journal.register
        made_since = [its for its in now.classes if its not in after.classes]
        now = before if now is after else replace(now, classes=before.classes)
        journal.keep(now.with_classes(made_since))
        raise


def _go_to_its_place(room: Room, station: LocalStation, turn: str) -> None:
    """Where the journal now has it, unless it has been played on since that turn."""
    table, is_held = station.table, station.number in room.journal.register.held
    sitting, previous = room.journal.place(station.number, table.sitting.class_number)
    if sitting and sitting.turn == turn and sitting.events == table.sitting.events:
        table.previous = previous
        return
    if not (sitting and sitting.game.mode in table.modes and table.sitting.turn == turn):
        sitting, previous = table.sitting, table.previous
    table.welcome_class(sitting, previous)
    table.hold(is_held)


def _change_to_their_class(room: Room, plan: Plan, number: int) -> None:
    """The class that leaves the tables may be one that the backup has put away."""
    leaving = room.journal.register.playing
    with room.journal.together():
        if room.classes.seat(number):
            as_it_was = (its for its in plan.classes if its.number == leaving)
            room.journal.keep(room.journal.register.with_classes(as_it_was))


def _name_the_tables(room: Room, plan: Plan) -> list[str]:
    """A name or a Pico that she has given here stays. Gives the names that are new."""
    settings, new, in_use = room.settings, [], {*room.settings.names.values()}
    for number, name in plan.names.items():
        if number not in settings.names and name not in in_use:
            settings.names[number] = name
            new.append(name)
    for board, number in plan.picos.items():
        if number not in settings.picos.values():
            settings.picos.setdefault(board, number)
    return new


def _in_words(room: Room, plan: Plan, names: list[str]) -> list[str]:
    name_of, register, said = room.settings.name_of, room.journal.register, []
    for number, counts in groupby(plan.answers, itemgetter(0)):
        at = {table: count for _, table, count in counts}
        answers, its = several(sum(at.values()), "answer"), register.numbered(number)
        said.append(f"Added {answers} to {its.name}, from {named([*at], name_of)}.")
    said += [
        f"Table {desk} in the backup is {name_of(number)} here."
        for desk, number in plan.tables.items()
        if desk != number
    ]
    new = {
        "New classes": [its.name for its in plan.added],
        "New names of tables": names,
        "New lessons": [*plan.lessons],
    }
    said += [f"{heading}: {', '.join(its)}." for heading, its in new.items() if its]
    said += [
        f"A different lesson here is called {had}, so the one from the backup is now {name}."
        for name, had in plan.lessons.items()
        if name != had
    ]
    if not said:
        said = ["No answer, class or lesson in this backup is new here."]
    return said + [f"{name} was deleted here, so it was left out." for name in plan.left_out]


def several(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{plural if count != 1 else ''}"
