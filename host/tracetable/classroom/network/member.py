"""A table's side of the class link. It only watches the table, so play never waits for it."""

import asyncio
import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from time import monotonic

from tracetable.classroom.network.connection import Connection, Login
from tracetable.classroom.network.membership import Membership
from tracetable.classroom.network.messages import PRESENCE, down, pack, up, user_of
from tracetable.classroom.orders import Order, Verb
from tracetable.classroom.room import Room
from tracetable.classroom.station import LocalStation
from tracetable.store.journal.records import records_after
from tracetable.table.menu import SEATINGS
from tracetable_engine.activity import Json
from tracetable_engine.game import Mode
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused

log = logging.getLogger(__name__)
GATHER = 0.2  # seconds that changes are gathered for, so that a burst is one message
HEARTBEAT = 5
REMEMBERED_ORDERS = 200
GONE = pack(online=False, journal="", game="", clock=0.0, flags=[], held=False)


class Member:
    def __init__(self, room: Room, station: LocalStation, membership: Membership) -> None:
        self._room, self._station, self._number = room, station, membership.number
        self._wanted: tuple[str, int] | None = None  # the journal, and how much of it the hub has
        self._reported: tuple[Json, float] = ({}, -inf)
        self._obeyed: dict[str, asyncio.Task[bytes]] = {}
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
                self._news.clear()
                with suppress(sqlite3.Error):  # the teacher is told of the disk's faults elsewhere
                    await self._report()
        finally:
            self._station.table.watchers.remove(self._changed)
            await self._connection.close()

    def _changed(self, _: object) -> None:
        self._news.set()

    async def _report(self) -> None:
        writer, station = self._room.journal.writer, self._station
        await asyncio.wrap_future(writer.saved())
        wanted, self._wanted = self._wanted, None
        journal, last, rows = await asyncio.to_thread(self._read, wanted[1] if wanted else None)
        if wanted and wanted[0] == journal:
            if wanted[1] > last:  # the hub knows more than we do, so this card is a copy
                writer.renew_id()
                self._news.set()
            elif wanted[1] == last:
                self._wanted = self._wanted or wanted
            else:
                upto = rows[-1][0] if rows else last
                sent = pack(journal=journal, after=wanted[1], upto=upto, records=rows)
                self._connection.send(up(self._number, "records"), sent)
        status: Json = {"journal": journal, "game": station.game_id, "flags": station.flags}
        status |= {"online": True, "held": station.table.held}
        if status != self._reported[0] or monotonic() - self._reported[1] >= HEARTBEAT:
            self._reported = status, monotonic()
            sent = pack(**status, clock=monotonic())
            self._connection.send(up(self._number, "status"), sent)

    def _read(self, after: int | None) -> tuple[str, int, list[list[int]]]:
        with self._room.journal.reading() as db:
            return records_after(db, self._station.number, after)

    def _linked(self, _: bool) -> None:
        # A pause that only the console can end must not outlast the console.
        self._station.table.hold(False)
        self._reported = {}, -inf
        self._news.set()

    def _hear(self, _: str, kind: str, message: Json) -> None:
        if kind == "hub":
            self._linked(message["online"])
        elif kind == "want":
            self._wanted = message["journal"], message["after"]
            self._news.set()
            self._take_name(message["name"])
        elif kind == "lesson":
            self._in_turn.submit(self._keep_lesson, message["name"], message["text"])
        elif kind == "order":
            self._take_order(message)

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

    def _take_order(self, message: Json) -> None:
        """A repeat gets the first one's reply again, and does nothing."""
        if message["id"] not in self._obeyed:
            if monotonic() > message["by"]:
                raise ValueError("the order came after the hub had given up on it")
            work = self._obey(_order_from(message), message["game"])
            self._obeyed[message["id"]] = asyncio.create_task(work)
            if len(self._obeyed) > REMEMBERED_ORDERS:
                del self._obeyed[next(iter(self._obeyed))]
        self._obeyed[message["id"]].add_done_callback(self._reply)

    def _reply(self, obeyed: asyncio.Task[bytes]) -> None:
        if not obeyed.cancelled():
            self._connection.send(up(self._number, "reply"), obeyed.result())

    async def _obey(self, order: Order, game: str) -> bytes:
        reply = await self._station.obey(order, game)
        await asyncio.wrap_future(self._room.journal.writer.saved())
        return pack(id=order.id, **reply._asdict())


def _order_from(message: Json) -> Order:
    text, mode, seats = (message.get(name) for name in ("text", "mode", "seats"))
    try:
        lesson = read_lesson(text, message.get("lesson") or "lesson") if text else None
    except Refused as refusal:
        raise ValueError(str(refusal)) from None
    return Order(
        Verb(message["verb"]),
        lesson,
        Mode(mode) if mode else None,
        SEATINGS[SEATINGS.index(tuple(seats))] if seats else None,
        message.get("class_number"),
        message["id"],
    )
