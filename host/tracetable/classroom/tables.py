"""The room's tables. Every change reaches them through `Tables.assign`."""

import asyncio
from collections import Counter
from collections.abc import Callable
from math import inf

from msgspec.structs import replace

from tracetable.classroom.station import LocalStation, Station
from tracetable.language.messages import Text, _
from tracetable.store.course import week_called
from tracetable.store.journal.journal import Journal
from tracetable.store.journal.register import Register, Shelf
from tracetable.store.library import FIRST, Library, built_in
from tracetable.store.settings import Settings
from tracetable.table.assignment import Assignment, LessonCopy, Neighbours, Receipt, Start
from tracetable.table.bookmark import bookmark_at
from tracetable.table.sitting import Sitting, new_sitting
from tracetable_engine.game import Mode, new_game
from tracetable_engine.lesson import Lesson


class Tables:
    def __init__(self, library: Library, journal: Journal, settings: Settings) -> None:
        self.library, self.journal, self.settings = library, journal, settings
        self.stations: dict[str, Station] = {}  # by table number
        self.written: dict[str, float] = {}  # when each pending change was, in this run's seconds
        self.receipt_watchers: list[Callable[[str, Receipt], None]] = []
        self.assignment_watchers: list[Callable[[], None]] = []
        self.challenge_news = asyncio.Event()  # set when a trio may have set one, or taken one
        self._challenges: dict[tuple[str, str], LessonCopy] = {}  # waiting, by class and table
        self._seated = [(-inf, journal.register.playing)]  # each class, and when it sat down

    @property
    def local_stations(self) -> list[LocalStation]:
        return [station for station in self.in_order() if isinstance(station, LocalStation)]

    def in_order(self) -> list[Station]:
        return sorted(self.stations.values(), key=lambda station: int(station.number))

    def assignment_of(self, number: str) -> Assignment:
        register = self.journal.register
        playing, paused = register.playing_class, number in register.paused
        needs, change = playing.needs_at(number), playing.pending.get(number)
        neighbours = self._neighbours_of(number)
        return Assignment(playing.id, playing.start, needs, paused, change, neighbours)

    def _neighbours_of(self, number: str) -> Neighbours:
        register = self.journal.register
        if register.from_hub:
            return register.playing_class.neighbours
        highest = max(map(int, self.stations)) if len(self.stations) > 1 else 0
        return Neighbours(int(number), highest, self._challenges.get((register.playing, number)))

    def set_challenges(self, challenges: dict[tuple[str, str], LessonCopy]) -> None:
        """Say which challenge waits for each class at each table, and tell the tables."""
        if challenges != self._challenges:
            self._challenges = challenges
            self.assign(self.journal.register)

    def name_for_pupils(self, number: str) -> Text:
        return self.settings.names.get(number) or _("Table {number}", number=number)

    def assign(self, register: Register) -> dict[str, Receipt]:
        """Save a register, have every table take its assignment from it, and return receipts.

        This process's tables take theirs in the same transaction.
        """
        if register.playing != self._seated[-1][1]:
            self._seated.append((self.journal.run.seconds, register.playing))
            seated = replace(register.playing_class, shelf=Shelf.IN_USE, has_played_here=True)
            register = register.with_classes(replace(seated, merged_into="", merged_tables={}))
            missed = {
                number: tuple(dict.fromkeys([register.playing, *register.missed.get(number, ())]))
                for number, station in self.stations.items()
                if not isinstance(station, LocalStation)
            }
            register = replace(register, missed=missed)
        receipts = {}
        with self.journal.transaction():
            self.journal.keep(register)
            for station in self.local_stations:
                assignment = self.assignment_of(station.number)
                written = self.written.get(assignment.change.id) if assignment.change else None
                if receipt := station.take(assignment, written, self.first_game):
                    receipts[station.number] = receipt
                    for watcher in self.receipt_watchers:
                        watcher(station.number, receipt)
        for tell in self.assignment_watchers:
            tell()
        return receipts

    def unpause(self, number: str) -> None:
        if number in (register := self.journal.register).paused:
            self.assign(replace(register, paused=register.paused - {number}))

    def class_playing_at(self, seconds: float) -> str:
        """Return the id of the class that was playing at this moment of the run.

        For a moment before the run, that is the class that the run began with.
        """
        return next(id for since, id in reversed(self._seated) if since <= seconds)

    async def follow_the_journal(self) -> None:
        """After an import or a merge, put each table that is idle where the journal now has it."""
        turns = [(station, station.table.sitting.records[-1]) for station in self.local_stations]
        if await asyncio.wrap_future(self.journal.writer.saved()):
            self.journal.forget_places()
            for station, latest in turns:
                if latest is station.table.sitting.records[-1]:
                    station.resume_class_game(self.assignment_of(station.number), self.first_game)
        self.assign(self.journal.register)

    def starts_on(self, start: Start | None = None) -> tuple[Lesson, Mode]:
        """Return the lesson and mode for a table new to the class: by default, the commonest."""
        start = start or self.journal.register.playing_class.start
        # The hub has checked its own puzzles, so a joined Pi need not wait for that.
        look_up = self.library.read if self.journal.register.from_hub else self.library.get
        lesson, week = look_up(start.lesson), week_called(start.week)
        if lesson:
            return lesson, start.mode or (week.mode_of(lesson) if week else lesson.usual_mode)
        tables = [table for station in self.in_order() if (table := station.table)]
        lessons = {table.game.lesson.id: table.lesson for table in tables}
        names = Counter(table.game.lesson.id for table in tables)
        modes = Counter(table.game.mode for table in tables if table.can_choose)
        usual = lessons[names.most_common()[0][0]] if names else look_up(FIRST) or built_in(FIRST)
        return usual, start.mode or (modes.most_common()[0][0] if modes else Mode.PREDICT)

    def first_game(self, start: Start, can_choose: bool) -> Sitting:
        lesson, mode = self.starts_on(start)
        game = new_game(lesson, mode if can_choose else Mode.STEP)
        bookmark = bookmark_at(week_called(start.week), lesson.id, start.mode)
        return new_sitting(game, bookmark=bookmark)
