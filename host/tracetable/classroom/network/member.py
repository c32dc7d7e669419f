"""A table's side of the class link. It only watches the table, so play never waits for it."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import takewhile
from math import inf
from time import monotonic

from msgspec.structs import replace

from tracetable.classroom.network.connection import Connection, Login
from tracetable.classroom.network.membership import Membership
from tracetable.classroom.network.messages import (
    PRESENCE,
    Message,
    Obeyed,
    Ordered,
    OwnLesson,
    Presence,
    Records,
    Row,
    Status,
    Want,
    down,
    up,
    user_of,
)
from tracetable.classroom.orders import Order, Reply, Verb
from tracetable.classroom.room import Room
from tracetable.classroom.station import LocalStation
from tracetable.store import course
from tracetable.store.journal.records import records_after
from tracetable.store.journal.register import Class
from tracetable.table.menu import SEATINGS
from tracetable.table.needs import Needs
from tracetable_engine.events import Happening
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.registry import ACTIVITIES

log = logging.getLogger(__name__)
GATHER = 0.2  # seconds that changes are gathered for, so that a burst is one message
HEARTBEAT = 5
REMEMBERED_ORDERS = 200
FORGOTTEN = (
    "The hub no longer knows this table, which plays on and keeps its answers. "
    "Run `tracetable join` here, with a code from the hub's console."
)
NEWER_KINDS = (Happening.CHANGE,)
OLDER_HUB = (
    "The hub needs an update before it can take this table's latest games, which wait here. "
    "On the hub, run `git pull` and `sudo scripts/install`."
)
GONE = Status(online=False, journal="", game="", clock=0.0, flags=[], held=False)


class Member:
    def __init__(self, room: Room, station: LocalStation, membership: Membership) -> None:
        self._room, self._station, self._number = room, station, membership.number
        self._journal = ""
        self._wanted: Want | None = None
        self._reported: tuple[Status, float] = (GONE, -inf)
        self._obeyed: dict[str, asyncio.Task[Obeyed]] = {}
        self._hushed_until = 0.0
        self._news = asyncio.Event()
        self._in_turn = ThreadPoolExecutor(1)  # so that a lesson's latest text is written last
        host, port, number, password, _ = membership
        self._connection = Connection(
            Login(host, port, user_of(number), password),
            [down(number, "+"), PRESENCE],
            (up(number, "status"), GONE),
            self._hear,
            self._linked,
        )

    async def keep_in_touch(self) -> None:
        """Until it is cancelled."""
        self._station.table.watchers.append(self._changed)
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await self._news.wait()
                await asyncio.sleep(GATHER)
                await asyncio.sleep(self._hushed_until - monotonic())
                self._news.clear()
                await asyncio.wrap_future(self._room.journal.writer.saved())
                with suppress(sqlite3.Error):  # the status tells of the disk's faults
                    await self._send_records()
                self._send_status()
        finally:
            self._station.table.watchers.remove(self._changed)
            self._room.classes.hub_is_here = False
            await self._connection.close()

    def _changed(self, _: object) -> None:
        self._news.set()

    async def _send_records(self) -> None:
        wanted, self._wanted = self._wanted, None
        journal, last, rows = await asyncio.to_thread(self._read, wanted.after if wanted else None)
        self._journal = journal
        if wanted and wanted.journal == journal:
            if wanted.after > last:  # the hub knows more than we do, so this card is a copy
                self._room.journal.writer.renew_id()
                self._news.set()
            elif wanted.after == last:
                self._wanted = self._wanted or wanted
            else:
                self._send_those_it_can_take(wanted, rows, last)

    def _send_those_it_can_take(self, wanted: Want, rows: list[Row], last: int) -> None:
        """A hub of the first release, which lists no classes, would drop a newer kind's batch."""
        known = [*takewhile(lambda row: wanted.classes or row[3] not in NEWER_KINDS, rows)]
        self._room.notify("older hub", OLDER_HUB if known != rows else None)
        if known or not rows:
            sent = Records(wanted.journal, wanted.after, known[-1][0] if known else last, known)
            self._connection.send(up(self._number, "records"), sent)

    def _send_status(self) -> None:
        status = Status(
            online=True,
            journal=self._journal,
            game=self._station.game_id,
            clock=0.0,  # left out until it is sent, or every status would be news
            flags=self._station.flags,
            held=self._station.table.held,
            activities=tuple(ACTIVITIES),
            class_number=self._station.table.sitting.class_number,
            course=course.edition(),
            languages=tuple(language.code for language in self._room.languages.all()),
            warnings=tuple(self._room.disk_warnings),
        )
        if status != self._reported[0] or monotonic() - self._reported[1] >= HEARTBEAT:
            self._reported = status, monotonic()
            self._connection.send(up(self._number, "status"), replace(status, clock=monotonic()))

    def _read(self, after: int | None) -> tuple[str, int, list[Row]]:
        with self._room.journal.reading() as db:
            return records_after(db, self._station.number, after)

    def _linked(self, _: bool) -> None:
        self._room.notify("membership", FORGOTTEN if self._connection.refused else None)
        # A pause that only the console can end must not outlast the console.
        self._station.table.hold(False)
        self._room.classes.hub_is_here = False  # until it next states its classes
        self._reported = GONE, -inf
        self._news.set()

    def _hear(self, _: str, message: Message) -> None:
        match message:
            case Presence(online):
                self._linked(online)
            case Want():
                self._wanted = message
                self._news.set()
                self._take_name(message.name)
                if message.classes:
                    self._room.classes.take_from_the_hub(self._classes_in(message))
            case OwnLesson(name, text):
                self._in_turn.submit(self._keep_lesson, name, text)
            case Ordered():
                self._take_order(message)

    def _classes_in(self, wanted: Want) -> Iterator[Class]:
        for its in wanted.classes:
            needs = wanted.needs.get(its[0], Needs())
            yield Class(*its, language=needs.language).with_needs(self._station.number, needs)

    def _take_name(self, name: str) -> None:
        settings = self._room.settings
        if settings.names.get(self._station.number) != name:
            settings.names[self._station.number] = name
            asyncio.get_running_loop().run_in_executor(None, settings.save)

    def _keep_lesson(self, name: str, text: str) -> None:
        try:
            self._room.library.keep_from_hub(name, text)
        except (OSError, ValueError) as why:
            log.warning("The hub's lesson %.80r was not kept: %.200s", name, why)

    def _take_order(self, message: Ordered) -> None:
        """A repeat gets the first one's reply again, and does nothing."""
        if message.id not in self._obeyed:
            if monotonic() > message.by:
                raise ValueError("the order came after the hub had given up on it")
            self._hushed_until = monotonic() + min(message.hush, HEARTBEAT)
            work = self._obey(_order_from(message), message.game)
            self._obeyed[message.id] = asyncio.create_task(work)
            if len(self._obeyed) > REMEMBERED_ORDERS:
                del self._obeyed[next(iter(self._obeyed))]
        self._obeyed[message.id].add_done_callback(self._reply)

    def _reply(self, obeyed: asyncio.Task[Obeyed]) -> None:
        if not obeyed.cancelled():
            self._connection.send(up(self._number, "reply"), obeyed.result())

    async def _obey(self, order: Order, game: str) -> Obeyed:
        reply = self._carry_out(order, game)
        saved = await asyncio.wrap_future(self._room.journal.writer.saved())
        return Obeyed(order.id, reply.game, reply.changed, saved)

    def _carry_out(self, order: Order, game: str) -> Reply:
        station, class_number = self._station, order.class_number
        replaced = self._room.journal.replaced(station.number)
        # A hub of the first release undoes only its latest order, which may be a new class.
        if replaced and order.verb is Verb.UNDO and not order.back_to and game == station.game_id:
            order, class_number = Order(Verb.UNDO, back_to=replaced.id), replaced.class_number
        starts_on = order.lesson, order.mode, order.week
        if class_number and self._room.classes.seat(class_number, *starts_on):
            return Reply(station.game_id, changed=True)
        return station.carry_out(order, game)


def _order_from(message: Ordered) -> Order:
    if message.seats and message.seats not in SEATINGS:
        raise ValueError("no table has those seats")
    try:
        lesson = read_lesson(message.text, message.lesson or "lesson") if message.text else None
    except Refused as refusal:
        raise ValueError(str(refusal)) from None
    return Order(
        message.verb,
        lesson,
        message.mode,
        message.seats,
        message.class_number,
        message.back_to,
        message.id,
        course.week_called(message.week or ""),
    )
