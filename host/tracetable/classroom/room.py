"""The room: its tables, its classes, its orders, and what the teacher should be told."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from math import inf
from pathlib import Path

from msgspec.structs import replace

from tracetable.classroom.classes import Classes
from tracetable.classroom.history import History
from tracetable.classroom.station import LocalStation, Station
from tracetable.classroom.visits import VisitTracker
from tracetable.language.language import ENGLISH, Language
from tracetable.language.languages import Languages
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.register import Register, Shelf
from tracetable.store.library import Library
from tracetable.store.settings import Settings, load_settings
from tracetable.table.assignment import Assignment, Receipt
from tracetable.table.bookmark import bookmark_at
from tracetable.table.sitting import new_sitting
from tracetable.table.table import Table
from tracetable_engine.game import Mode, new_game
from tracetable_engine.lesson import Lesson

log = logging.getLogger(__name__)
LOOK_EVERY = 1  # seconds


class Room:
    def __init__(self, library: Library, journal: Journal, settings: Settings) -> None:
        self.library, self.journal, self.settings = library, journal, settings
        self.stations: dict[str, Station] = {}
        self.languages = Languages()
        self.classes, self.history = Classes(self), History(self)
        self.visits = VisitTracker(journal)
        self._seated = [(-inf, journal.register.playing)]  # each class, and when it sat down
        self._notices: dict[str, str] = {}
        self._followers: list[Callable[[Table], None]] = []
        self.chores: list[Callable[[], None]] = [self._save_if_need_be]  # they wait for the disk
        self.chores.append(self._read_the_schools_catalogues)
        self.assignment_watchers: list[Callable[[], None]] = []
        self._catalogue_faults: list[str] = []

    @property
    def language(self) -> Language:
        """The playing class's."""
        return self.languages.get(self.journal.register.playing_class.language)

    @property
    def overruled(self) -> list[str]:
        """Why --language has no effect, if it has none."""
        if self.languages.usual in (ENGLISH.code, self.language.code):
            return []
        its = f"{self.journal.register.playing_class.name} plays in {self.language.name}"
        return [f"{its}, as set under Seats in the console. --language is for classes with none."]

    def assignment_of(self, number: str) -> Assignment:
        register = self.journal.register
        playing, paused = register.playing_class, number in register.paused
        needs, change = playing.needs_at(number), playing.pending.get(number)
        return Assignment(playing.id, playing.start, needs, paused, change)

    def assign(self, register: Register) -> dict[str, Receipt]:
        """The one way out: keep this register, and have every table take its assignment from it.

        This process's tables take theirs in the same transaction. Returns their receipts.
        """
        if register.playing != self._seated[-1][1]:
            self._seated.append((self.journal.run.seconds, register.playing))
            seated = replace(register.playing_class, shelf=Shelf.IN_USE, has_played_here=True)
            register = register.with_classes(replace(seated, merged_into="", merged_tables={}))
        receipts = {}
        with self.journal.together():
            self.journal.keep(register)
            for station in self.local_stations:
                assignment = self.assignment_of(station.number)
                written = (
                    self.history.written.get(assignment.change.id) if assignment.change else None
                )
                if receipt := station.take(assignment, written, self.classes.first_game):
                    self.history.note(station.number, receipt)
                    receipts[station.number] = receipt
        for watcher in self.assignment_watchers:
            watcher()
        return receipts

    def unpause(self, number: str) -> None:
        if number in (register := self.journal.register).paused:
            self.assign(replace(register, paused=register.paused - {number}))

    def class_playing_at(self, seconds: float) -> str:
        """The class's id, at a moment of this run. Before the run, it is the one it began with."""
        return next(id for since, id in reversed(self._seated) if since <= seconds)

    async def follow_the_journal(self) -> None:
        """After an import or a merge, put each table that is idle where the journal now has it."""
        tables = {station.number: station.table for station in self.local_stations}
        seen = {n: (table.sitting, len(table.sitting.events)) for n, table in tables.items()}
        if await asyncio.wrap_future(self.journal.writer.saved()):
            self.journal.forget_places()
            for station in self.local_stations:
                sitting, events = seen.get(station.number, (None, 0))
                if sitting is station.table.sitting and len(sitting.events) == events:
                    station.go_to_its_place(
                        self.assignment_of(station.number), self.classes.first_game
                    )
        self.assign(self.journal.register)

    def notify(self, about: str, text: str | None) -> None:
        """Put a notice in the console and the terminal, or with None take it down."""
        if text is None:
            self._notices.pop(about, None)
        else:
            self._notices[about] = text

    @property
    def disk_warnings(self) -> list[str]:
        return [
            *self.journal.warnings,
            *filter(None, (self.settings.trouble, self.settings.notice)),
        ]

    @property
    def notices(self) -> list[str]:
        name = self.settings.name_of
        theirs = [f"On {name(s.number)}'s Pi: {its}" for s in self.in_order() for its in s.warnings]
        return [
            *self.disk_warnings,
            *theirs,
            *self._notices.values(),
            *self.library.faults.values(),
            *self._catalogue_faults,
        ]

    async def keep_watch(self, say: Callable[[str], None], said: list[str]) -> None:
        """Until it is cancelled: tries again what the disk refused, and says each new notice."""
        was_saving = not self.journal.writer.trouble
        while True:
            await asyncio.sleep(LOOK_EVERY)
            await asyncio.to_thread(self.do_the_chores)
            before, said, is_saving = said, self.notices, not self.journal.writer.trouble
            for notice in (its for its in said if its not in before):
                say(notice)
            if is_saving and not was_saving:
                say("Work is being saved again, with all that was played meanwhile.")
            was_saving = is_saving

    def do_the_chores(self) -> None:
        """One that fails is named in the console, and stops no other."""
        for chore in self.chores:
            about = f"chore {id(chore)}"
            try:
                chore()
            except Exception as error:
                if about not in self._notices:
                    log.exception("A background task failed")
                self.notify(about, f"A background task failed ({error}). Play goes on.")
            else:
                self.notify(about, None)

    def _save_if_need_be(self) -> None:
        if self.settings.needs_saving:
            self.settings.save()

    def _read_the_schools_catalogues(self) -> None:
        self._catalogue_faults = self.languages.notices()

    def add_table(
        self,
        number: str,
        kind: str,
        *,
        can_choose: bool = True,
        lesson: Lesson | None = None,
        mode: Mode | None = None,
    ) -> LocalStation:
        """A table of this process, as it was left unless a lesson or a mode is asked for."""
        usual_lesson, usual_mode = self.classes.starts_on()
        mode = mode if can_choose else Mode.STEP
        game = new_game(lesson or usual_lesson, mode or usual_mode)
        sitting = new_sitting(game, bookmark=bookmark_at(self.classes.week, game.lesson.id))
        station = self.take_in(number, kind, Table(self.library, sitting, can_choose=can_choose))
        table = station.table
        table.set_lesson(lesson or table.game.lesson, mode or table.game.mode)
        table.hold(number in self.journal.register.paused)
        table.when_let_go = partial(self.unpause, number)
        for follow in self._followers:
            follow(table)
        return station

    def follow_every_table(self, follow: Callable[[Table], None]) -> None:
        """Those of this process, and any that is added later."""
        self._followers.append(follow)
        for station in self.local_stations:
            follow(station.table)

    def take_in(
        self, number: str, kind: str, table: Table, *, same_lesson: bool = False
    ) -> LocalStation:
        table.languages = self.languages
        table.needs = self.journal.register.playing_class.needs_at(number)
        self.visits.watch(table)  # first, so that an answer is stored with its visit
        self.journal.resume(number, table, same_lesson=same_lesson)
        table.classes = self.classes
        self.settings.code_for(number)
        self.stations[number] = station = LocalStation(number, table, kind, self.journal)
        return station

    @property
    def local_stations(self) -> list[LocalStation]:
        return [station for station in self.in_order() if isinstance(station, LocalStation)]

    def in_order(self) -> list[Station]:
        return sorted(self.stations.values(), key=lambda station: int(station.number))

    def with_code(self, code: str) -> LocalStation | None:
        typed = "".join(filter(str.isalnum, code)).upper()
        return next(
            (s for s in self.local_stations if self.settings.codes[s.number] == typed), None
        )


@contextmanager
def open_room(library: Library, folder: Path, class_name: str | None = None) -> Iterator[Room]:
    """With no tables yet. The class that is named plays, and is made if it is new."""
    settings = load_settings(folder)
    with closing(Journal(folder)) as journal:
        room = Room(library, journal, settings)
        if class_name is not None:
            room.classes.seat(room.classes.named(class_name).id)
        yield room
        if room.stations:
            room.visits.close()
