"""Another Pi's table, as the hub knows it: from its status and from the copy of its records.

Each status is held against the register. A table in another class, or not paused when it should
be, is sent the order that it missed. Orders are all that a Pi of the first release understands.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from tracetable.classroom.attention import Labels
from tracetable.classroom.network.copying import Copy
from tracetable.classroom.network.messages import (
    Message,
    Obeyed,
    Ordered,
    OwnLesson,
    Records,
    Status,
    Want,
    down,
)
from tracetable.classroom.orders import Order, Reply, Verb
from tracetable.classroom.room import Room
from tracetable.language.language import ENGLISH
from tracetable.store import course
from tracetable.store.journal.register import Class
from tracetable.store.library import BUILT_IN
from tracetable.table.needs import Needs
from tracetable.table.table import Table
from tracetable_engine.lesson import Lesson

PATIENCE = 3.0  # seconds for a table to answer an order
EACH = 0.003  # seconds that each table of a big room adds to the time that an order takes
MOST_WARNINGS, LONGEST_WARNING = 5, 1000
OUT_OF_REACH = "out of reach"
UPDATE = "On its Pi, run `git pull` and `sudo scripts/install`."


class RemoteStation:
    kind = "Pi"

    def __init__(self, number: str, room: Room, send: Callable[[str, Message], None]) -> None:
        self.number, self._room, self._send = number, room, send
        self.absence: str | None = OUT_OF_REACH
        self.game_id: str | None = None
        self.warnings: Sequence[str] = ()
        self.copy = Copy(number, room)
        self._labels = Labels()
        self._its_own_flags: Sequence[str] = ()
        self._held = self._was_told_to_hold = False
        self._activities: tuple[str, ...] = ()
        self._course = ""  # its edition, if it has one
        self._languages: tuple[str, ...] = ()
        self._class_number: int | None = None  # which a Pi of the first release does not tell
        self._game_before: str | None = None  # the only one that such a Pi's undo brings back
        self._clock_ahead = 0.0  # the table's monotonic clock, less ours
        self._replies: dict[str, asyncio.Future[Reply]] = {}
        self._catching_up: asyncio.Task[object] | None = None

    @property
    def table(self) -> Table | None:
        if table := self.copy.table:
            table.held, table.languages = self._held, self._room.languages
            if self._languages:
                table.needs = self._needs_of(self._room.journal.register.playing_class)
        return table

    @property
    def flags(self) -> list[str]:
        """Labels come from its records, since a Pi of the first release calls speed guessing."""
        if self.absence:
            return []
        told = [flag for flag in ("hand up", "stuck") if flag in self._its_own_flags]
        if (table := self.copy.table) and table.sitting.id == self.game_id:
            return ["hand up"] * ("hand up" in told) + self._labels.of(table.sitting)
        return told  # until that game's records have come

    async def obey(self, order: Order, game: str | None) -> Reply | None:
        if self.absence or not (game := game or self.game_id):
            return None
        if order.verb is Verb.NEW_CLASS and self._class_number is None:
            return await self._change_the_old_way(order, game)
        if order.verb is Verb.RESET and (lesson := self.copy.edited_lesson(game)):
            order = Order(Verb.SET, lesson, id=order.id)  # which brings the new text with it
        if self._is_too_old_for(order, game):
            return None
        if order.week and self._course != course.edition():
            self._ask_for_an_update("before it can go through a week by itself")
            order = replace(order, week=None)
        reply = await self._ask(order, game)
        if not (reply or self.absence) and (lesson := order.lesson) and self._may_not_read(lesson):
            self._ask_for_an_update(f"before it can play {lesson.title}")
        return reply

    def _may_not_read(self, lesson: Lesson) -> bool:
        """A Pi says nothing to an order whose lesson has a key that it does not know."""
        return self._course != course.edition() and lesson.id not in BUILT_IN

    async def _change_the_old_way(self, order: Order, game: str) -> Reply | None:
        """The first release can go back one game, or begin a new one on the same lesson."""
        if self.copy.class_of(game) == order.class_number:
            return Reply(game, changed=False)
        if self.copy.class_of(self._game_before) == order.class_number:
            return await self._ask(Order(Verb.UNDO), game)
        self._ask_for_an_update("to take each class back to where it was")
        bare = replace(order, lesson=None, week=None)  # which it could only refuse
        reply, before = await self._ask(bare, game), self._game_before
        if reply and order.lesson and self._knows(order.lesson):
            same = await self._ask(Order(Verb.SET, order.lesson, order.mode), reply.game)
            self._game_before = None if same and same.changed else before
        return reply

    def _knows(self, lesson: Lesson) -> bool:
        return lesson.activity.name in self._activities and bool(self._course or not lesson.task)

    def _is_too_old_for(self, order: Order, game: str) -> bool:
        wanted = None
        if (lesson := order.lesson) and not self._knows(lesson):
            wanted = f"before it can play {lesson.title}"
        elif self._class_number is None and self._game_before and game == self.game_id:
            is_older = order.back_to not in (None, game, self._game_before)
            wanted = "before it can undo an earlier order" if is_older else None
        if wanted or lesson:
            self._ask_for_an_update(wanted)
        return wanted is not None

    def _ask_for_an_update(self, why: str | None) -> None:
        notice = f"{self._room.settings.name_of(self.number)} needs an update {why}. {UPDATE}"
        self._room.notify(f"update {self.number}", why and notice)

    async def _ask(self, order: Order, game: str) -> Reply | None:
        if order.back_to == game == self.game_id:
            return Reply(game, changed=False)
        lesson = order.lesson
        self._send_own_lessons(order)
        crowd = EACH * len(self._room.stations)
        message = Ordered(
            id=order.id,
            game=game,
            by=monotonic() + self._clock_ahead + PATIENCE + crowd,
            verb=order.verb,
            lesson=lesson.id if lesson else None,
            text=lesson.text if lesson else None,
            mode=order.mode,
            seats=order.seats,
            class_number=order.class_number,
            back_to=order.back_to,
            week=order.week.id if order.week else None,
            hush=crowd,
        )
        answered = self._replies[order.id] = asyncio.Future[Reply]()
        self._send(down(self.number, "order"), message)
        try:
            async with asyncio.timeout(PATIENCE + crowd):
                reply = await answered
        except TimeoutError:
            return None
        finally:
            self._replies.pop(order.id, None)
        if order.verb in (Verb.HOLD, Verb.RELEASE, Verb.NEW_CLASS) and reply.changed:
            self._was_told_to_hold = order.verb is Verb.HOLD
        return reply

    def _send_own_lessons(self, order: Order) -> None:
        """All of the teacher's that the order may lead to."""
        library = self._room.library
        of_the_week = map(library.get, order.week.at_the_tables if order.week else ())
        chains = map(library.own_chain, (order.lesson, *of_the_week))
        for name, text in {own.id: own.text for chain in chains for own in chain}.items():
            self._send(down(self.number, "lesson"), OwnLesson(name, text))

    def lost(self) -> None:
        self.absence = OUT_OF_REACH
        self._held = self._was_told_to_hold = False

    def hear(self, message: Message) -> None:
        match message:
            case Status(online=False):
                self.lost()
            case Status():
                self._status(message)
            case Records():
                self.copy.take(message)
                self.ask_for_more()
            case Obeyed(id, game, changed, saved):
                self._now_shows(game)
                if reply := self._replies.pop(id, None):
                    reply.set_result(Reply(game, changed, saved))

    def _now_shows(self, game: str) -> None:
        if game != self.game_id:
            self._game_before, self.game_id = self.game_id, game

    def _status(self, status: Status) -> None:
        self._now_shows(status.game)
        if (status.class_number and not self._class_number) or status.course != self._course:
            self._ask_for_an_update(None)
        self._held, self._class_number = status.held, status.class_number
        self._activities, self._course = status.activities, status.course
        self._languages, self._its_own_flags = status.languages, status.flags
        self._clock_ahead = status.clock - monotonic()
        self.warnings = [warning[:LONGEST_WARNING] for warning in status.warnings[:MOST_WARNINGS]]
        self.absence = None
        others = (s for s in self._room.stations.values() if isinstance(s, RemoteStation))
        twins = (s is not self and s.copy.journal == status.journal for s in others)
        with suppress(sqlite3.Error):  # the journal is being mended, and another status will come
            self.copy.find_the_place_in(status.journal, is_anothers=lambda: any(twins))
            self.ask_for_more()
        is_busy = self._room.history.under_way or (
            self._catching_up and not self._catching_up.done()
        )
        if not is_busy and (order := self._order_that_it_missed()):
            self._catching_up = asyncio.create_task(self.obey(order, None))

    def _order_that_it_missed(self) -> Order | None:
        register = self._room.journal.register
        if (self._class_number or self.copy.class_of(self.game_id)) not in (None, register.playing):
            return self._room.classes.order_to_follow()
        if self.number not in register.held:
            return Order(Verb.RELEASE) if self._held and self._was_told_to_hold else None
        if self._was_told_to_hold and not self._held:  # the teacher ended it with its own button
            self._room.keep_held([self.number], False)
            return None
        return None if self._held else Order(Verb.HOLD)

    def ask_for_more(self) -> None:
        """This need not wait for the disk: after a crash, the hub asks from what its disk has."""
        name = self._room.settings.names.get(self.number, self.number)
        register = self._room.journal.register
        classes = tuple((its.number, its.given_name, its.id, its.shelf) for its in register.classes)
        needs = {its.number: self._needs_of(its) for its in register.listed}
        needs = {number: its for number, its in needs.items() if its != Needs()}
        wanted = Want(self.copy.journal, self.copy.have, name, classes, needs)
        self._send(down(self.number, "want"), wanted)
        self._room.notify(f"needs {self.number}", self._unmet(needs.get(register.playing)))

    def _needs_of(self, its: Class) -> Needs:
        """The hub's --language stands for its whole room."""
        needs, usual = its.needs_at(self.number), self._room.languages.usual
        return needs if needs.language or usual == ENGLISH.code else replace(needs, language=usual)

    def _unmet(self, needs: Needs | None) -> str | None:
        name = self._room.settings.name_of(self.number)
        if self.absence or not needs or needs == Needs(ENGLISH.code):
            return None
        if not self._languages:
            return f"{name} needs an update before it can do what is set under Seats. {UPDATE}"
        wanted = {needs.language, *(seat.language for seat in needs.seats)}
        ours = {language.code for language in self._room.languages.all()}
        if lacking := sorted(wanted & ours - {*self._languages}):
            return (
                f"{name}'s Pi lacks {lacking[0]}.po. Copy it from the hub into `languages` in that "
                "Pi's data folder, and restart it."
            )
        return None
