"""The room: its tables, its classes, its orders, and what the teacher should be told."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from tracetable.classroom.classes import Classes
from tracetable.classroom.history import History
from tracetable.classroom.station import LocalStation, Station
from tracetable.classroom.visits import Doorway
from tracetable.language.language import ENGLISH, Language
from tracetable.language.languages import Languages
from tracetable.store.journal.journal import Journal
from tracetable.store.library import Library
from tracetable.store.settings import Settings, load_settings
from tracetable.table.bookmark import bookmark_at
from tracetable.table.sitting import new_sitting
from tracetable.table.table import Change, Table
from tracetable_engine.game import Game, Mode, new_game
from tracetable_engine.lesson import Lesson

LOOK_EVERY = 1  # seconds


class Room:
    def __init__(self, library: Library, journal: Journal, settings: Settings) -> None:
        self.library, self.journal, self.settings = library, journal, settings
        self.stations: dict[str, Station] = {}
        self.languages = Languages()
        self.classes, self.history = Classes(self), History(self)
        self.doorway = Doorway(journal)
        self._notices: dict[str, str] = {}
        self._followers: list[Callable[[Table], None]] = []
        self.chores: list[Callable[[], None]] = [self._save_if_need_be]  # they wait for the disk
        self.chores.append(self._read_the_schools_catalogues)
        self.needs_watchers: list[Callable[[], None]] = []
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

    def see_to_needs(self) -> None:
        """Gives each table those of the class that is playing. Its game goes on."""
        for station in self.local_stations:
            station.table.meet(self.journal.register.playing_class.needs_at(station.number))
        for watcher in self.needs_watchers:
            watcher()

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
        for chore in self.chores:
            chore()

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
        table.hold(number in self.journal.register.held)
        table.watchers.append(partial(self._see_if_let_go, station))
        for follow in self._followers:
            follow(table)
        return station

    def follow_every_table(self, follow: Callable[[Table], None]) -> None:
        """Those of this process, and any that is added later."""
        self._followers.append(follow)
        for station in self.local_stations:
            follow(station.table)

    def _see_if_let_go(self, station: LocalStation, _: Change) -> None:
        """The teacher's button ends a pause at its own table."""
        if station.number in self.journal.register.held and not station.table.held:
            self.keep_held([station.number], False)

    def take_in(
        self, number: str, kind: str, table: Table, like: Game | None = None
    ) -> LocalStation:
        table.languages = self.languages
        table.needs = self.journal.register.playing_class.needs_at(number)
        self.doorway.watch(number, table)  # first, so that a visit is marked before its answer
        self.journal.resume(number, table, like=like)
        table.classes = self.classes
        self.settings.code_for(number)
        self.stations[number] = station = LocalStation(number, table, kind, self.journal)
        return station

    def keep_held(self, numbers: Iterable[str], held: bool) -> None:
        """So that a pause outlasts a restart, and reaches a Pi that was off."""
        register = self.journal.register
        now = {*register.held, *numbers} if held else set(register.held).difference(numbers)
        if now != set(register.held):
            self.journal.keep(replace(register, held=tuple(sorted(now))))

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
    with closing(Journal(folder, settings.released_class)) as journal:
        room = Room(library, journal, settings)
        if class_name is not None:
            room.classes.seat(room.classes.named(class_name).number)
        yield room
        room.doorway.close()
