"""Keeps tables' games as they are played, with the register, and brings them back."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from tracetable.machine.drives import ON_A_NETWORK, is_on_a_network
from tracetable.store.journal import database
from tracetable.store.journal.records import (
    UNREADABLE,
    Mark,
    Standing,
    latest_games,
    latest_opening,
    load_latest,
    load_sitting,
    records_of,
)
from tracetable.store.journal.register import Class, Register, read_register
from tracetable.store.journal.writer import Batch, Writer
from tracetable.table.sitting import Sitting
from tracetable.table.table import Change, Table
from tracetable_engine.game import Game
from tracetable_engine.reading.faults import Refused

Found = TypeVar("Found")
MENDING_SECONDS = 20  # that a table waits for its game. Years of records take longer to copy
GAMES_AT_HAND = 8  # for each table. Only these can have records that are not yet on the disk


class Journal:
    """Refuses a folder in use or on a network, or a newer journal. A bad disk never stops play."""

    def __init__(self, folder: Path, released_class: int = 1) -> None:
        """`released_class` is the one that was playing, by the settings of the first release."""
        if is_on_a_network(folder):
            raise Refused(str(folder), ON_A_NETWORK)
        self.path = folder / database.NAME
        with suppress(sqlite3.Error), database.reading(self.path):
            pass  # a newer journal is refused here, before anything in its folder is touched
        self.writer = Writer(self.path)
        self._unreadable: list[str] = []
        self._patience = MENDING_SECONDS
        self._at_hand = defaultdict[str, dict[str, Sitting]](dict)  # the latest last
        self._places: dict[tuple[str, int], list[str]] = {}  # by table and class, as in a Standing
        self._batch: Batch | None = None
        self.register = Register((Class(1),), 1)
        with suppress(sqlite3.Error):
            self.keep(self._read(lambda db: read_register(db, released_class)))

    def close(self) -> None:
        self.writer.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Whoever meets damage has the journal mended, and may try again once that is saved."""
        fresh_starts = self.fresh_starts
        try:
            with database.reading(self.path) as db:
                yield db
        except sqlite3.DatabaseError as error:
            if database.is_damage(error):
                self.writer.mend(fresh_starts)
            raise

    @property
    def fresh_starts(self) -> int:
        return self.writer.file.fresh_starts

    @property
    def warnings(self) -> list[str]:
        return [*filter(None, [self.writer.trouble]), *self.writer.file.notices, *self._unreadable]

    @contextmanager
    def together(self) -> Iterator[Batch]:
        """What happens to the tables and the register within it is saved whole or not at all."""
        if self._batch:
            yield self._batch
            return
        self._batch = batch = Batch()
        try:
            yield batch
        finally:
            self._batch = None
            self.writer.add(batch)

    def keep(self, register: Register) -> None:
        with self.together() as batch:
            self.register = batch.register = register

    def resume(self, desk: str, table: Table, *, like: Game | None = None) -> None:
        """Put the table where the class that is playing left it, and keep what follows."""
        playing, sitting, latest = self.register.playing, None, []
        with self._or_else_afresh(desk):
            sitting, table.previous = self._read(lambda db: load_latest(db, desk, like, playing))
            if like and not sitting:
                sitting, table.previous = self._read(lambda db: _reworded(db, desk, table, playing))
            latest = self._read(lambda db: latest_games(db, desk))
        table.sitting.class_number = playing
        table.sitting = sitting or table.sitting
        self._store(desk, table, Change(switched=latest[:1] != [table.sitting.id]))
        table.watchers.append(partial(self._store, desk, table))

    def mark(self, mark: Mark, tables: Mapping[str, Table]) -> None:
        with self.together() as batch:
            batch.records += (_standing(desk, table).keyed(mark) for desk, table in tables.items())

    def place(self, desk: str, class_number: int) -> tuple[Sitting | None, Sitting | None]:
        """The game at which this class left this table, and the one before it."""
        if ids := self._places.get((desk, class_number)):
            return self.game(desk, ids[0]), self.game(desk, ids[1]) if ids[1:] else None
        with self._or_else_afresh(desk), self.reading() as db:
            return load_latest(db, desk, None, class_number)
        return None, None

    def game(self, desk: str, id: str) -> Sitting | None:
        with self._or_else_afresh(desk):
            if id in self._at_hand[desk]:
                return self._at_hand[desk][id]
            with self.reading() as db:
                return load_sitting(db, desk, id)
        return None

    def forget(self, places: Iterable[tuple[str, int]], games: Iterable[tuple[str, str]]) -> None:
        """What is at hand of these, which an import has overtaken."""
        for place in places:
            self._places.pop(place, None)
        for game, desk in games:
            self._at_hand[desk].pop(game, None)

    def replaced(self, desk: str) -> Sitting | None:
        """The game that was on the table before this one, even if nobody had touched it."""
        *earlier, _ = self._at_hand[desk].values()
        return earlier[-1] if earlier else None

    @contextmanager
    def _or_else_afresh(self, desk: str) -> Iterator[None]:
        try:
            yield
        except UNREADABLE:
            self._unreadable.append(
                f"Table {desk}'s last game is damaged, so it cannot go on from there. "
                "Those of its answers that can be read are still in the CSV."
            )

    def _read(self, look: Callable[[sqlite3.Connection], Found]) -> Found:
        """At the start, when a moment's wait for damage to be mended is worth it."""
        with suppress(sqlite3.Error), self.reading() as db:
            return look(db)
        try:
            self.writer.saved().result(self._patience)
        except TimeoutError:
            self._patience = 0
        with self.reading() as db:
            return look(db)

    def _store(self, desk: str, table: Table, change: Change) -> None:
        if change.ignored:
            return
        standing = _standing(desk, table)
        with self.together() as batch:
            for sitting, events in reversed(standing.games):
                batch.records += records_of(desk, sitting, sitting.stored, events)
                sitting.stored = events
            batch.records += [standing.current] if change.switched else []
            batch.standings.append(standing)
        if change.switched or not self._at_hand[desk]:
            self._note(desk, [sitting for sitting, _ in standing.games])

    def _note(self, desk: str, sittings: list[Sitting]) -> None:
        at_hand = self._at_hand[desk]
        self._places[desk, sittings[0].class_number] = [sitting.id for sitting in sittings]
        if previous := sittings[1:]:
            at_hand.setdefault(previous[0].id, previous[0])
        at_hand.pop(sittings[0].id, None)
        at_hand[sittings[0].id] = sittings[0]
        for id in [] if self.writer.trouble else list(at_hand)[:-GAMES_AT_HAND]:
            del at_hand[id]


def _reworded(
    db: sqlite3.Connection, desk: str, table: Table, class_number: int
) -> tuple[Sitting | None, Sitting | None]:
    """The latest game of this table's lesson in an earlier release's words, and the one before."""
    lesson, mode = table.game.lesson, table.game.mode
    earlier = latest_opening(db, desk, class_number, lesson.id, mode)
    if earlier and table.is_playing(earlier.lesson, mode):
        return load_latest(db, desk, earlier, class_number)
    return None, None


def _standing(desk: str, table: Table) -> Standing:
    sittings = filter(None, (table.sitting, table.previous))
    return Standing(desk, [(sitting, len(sitting.events)) for sitting in sittings])
