"""The class: its tables, the orders given to them, and how the latest one went."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tracetable.classroom.orders import Order, Verb
from tracetable.classroom.station import LocalStation, Station
from tracetable.store.journal.journal import Journal
from tracetable.store.library import Library
from tracetable.store.settings import Settings
from tracetable.table.sitting import new_sitting
from tracetable.table.table import Table
from tracetable_engine.game import Mode, new_game
from tracetable_engine.lesson import Lesson

LOOK_EVERY = 1  # seconds
DONE = {
    Verb.RESET: "reset",
    Verb.UNDO: "put back",
    Verb.SET: "changed",
    Verb.HOLD: "paused",
    Verb.RELEASE: "carrying on",
    Verb.NEW_CLASS: "ready for the new class",
}
UNDOING = {
    Verb.RESET: "Undo the reset",
    Verb.UNDO: "Undo the undo",
    Verb.SET: "Undo the change of lesson",
    Verb.NEW_CLASS: "Undo the new class",
}
Games = dict[str, str | None]  # for each table's number, the game that an order is meant for


@dataclass
class Report:
    order: Order
    class_before: int
    changed: int = 0
    unchanged: int = 0
    moved_on: list[str] = field(default_factory=list)  # to a game that the order was not meant for
    unsaved: list[str] = field(default_factory=list)
    replaced: Games = field(default_factory=dict)  # what an undo would be meant for
    unreached: Games = field(default_factory=dict)


class Room:
    def __init__(self, library: Library, journal: Journal, settings: Settings) -> None:
        self.library, self.journal, self.settings = library, journal, settings
        self.stations: dict[str, Station] = {}
        self.report: Report | None = None
        self._undoable: Report | None = None
        self._notices: dict[str, str] = {}
        self.chores: list[Callable[[], None]] = [self._save_if_need_be]  # they wait for the disk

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
        mode = mode if can_choose else Mode.STEP
        game = new_game(lesson or self.library.first(), mode or Mode.PREDICT)
        sitting = new_sitting(game, self.settings.class_number)
        table = Table(self.library, sitting, can_choose=can_choose)
        self.journal.resume(number, table)
        if table.sitting.class_number < self.settings.class_number:  # it was away for a new class
            table.welcome_class(self.settings.class_number)
        table.set_lesson(lesson or table.game.lesson, mode or table.game.mode)
        self.settings.code_for(number)
        self.stations[number] = station = LocalStation(number, table, kind)
        return station

    def in_order(self) -> list[Station]:
        return sorted(self.stations.values(), key=lambda station: int(station.number))

    def with_code(self, code: str) -> LocalStation | None:
        typed = "".join(filter(str.isalnum, code)).upper()
        for number, station in self.stations.items():
            if isinstance(station, LocalStation) and self.settings.codes[number] == typed:
                return station
        return None

    async def give(self, order: Order, number: str | None = None) -> None:
        """To one table, or to all."""
        stations = [self.stations[number]] if number else self.in_order()
        report = Report(order, self.settings.class_number)
        await self._set_class(order.class_number or self.settings.class_number)
        await self._send(report, {station.number: station.game_id for station in stations})

    async def new_class(self) -> None:
        await self.give(Order(Verb.NEW_CLASS, class_number=self.settings.class_number + 1))

    @property
    def undoing(self) -> str | None:
        """What `undo` would do, in words. It may be older than the latest report."""
        return UNDOING[self._undoable.order.verb] if self._undoable else None

    async def undo(self) -> None:
        last, self._undoable = self._undoable, None
        if last:
            report = Report(Order(Verb.UNDO), self.settings.class_number)
            await self._set_class(last.class_before)
            await self._send(report, last.replaced)

    async def retry(self) -> None:
        """The same order, still meant for the games that it was meant for."""
        if report := self.report:
            games, report.unreached = report.unreached, {}
            await self._send(report, games)

    async def _send(self, report: Report, games: Games) -> None:
        games = {number: game for number, game in games.items() if number in self.stations}
        replies = await asyncio.gather(
            *(self.stations[number].obey(report.order, game) for number, game in games.items())
        )
        for (number, game), reply in zip(games.items(), replies, strict=True):
            if reply is None:
                report.unreached[number] = game
            elif reply.changed:
                report.changed += 1
                report.unsaved += [] if reply.saved else [number]
                if reply.game != game:
                    report.replaced[number] = reply.game
            elif game in (None, reply.game):
                report.unchanged += 1
            else:
                report.moved_on.append(number)
        self.report = report
        if report.replaced:
            self._undoable = report

    def report_in_words(self) -> str:
        """Such as `9 reset; Table 4 not reached`."""
        if not (report := self.report):
            return ""
        parts = [f"{report.changed} {DONE[report.order.verb]}"]
        if report.unchanged:
            parts.append(f"{report.unchanged} needed no change")
        if report.moved_on:
            parts.append(f"{self._names(report.moved_on)} left alone, having begun another game")
        if report.unsaved:
            parts.append(f"{self._names(report.unsaved)} could not save it")
        if report.unreached:
            parts.append(f"{self._names(report.unreached)} not reached")
        return "; ".join(parts)

    def _names(self, numbers: Iterable[str]) -> str:
        return ", ".join(map(self.settings.name_of, numbers))

    async def _set_class(self, number: int) -> None:
        if number != self.settings.class_number:
            self.settings.class_number = number
            await asyncio.to_thread(self.settings.save)
