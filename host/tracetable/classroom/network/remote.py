"""Another Pi's table, as the hub knows it: from its status and from the copy of its records."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from tracetable.classroom.network.messages import (
    PAST_THE_END,
    Message,
    Obeyed,
    Ordered,
    OwnLesson,
    Records,
    Status,
    Want,
    down,
)
from tracetable.classroom.network.rows import record_from
from tracetable.classroom.orders import Order
from tracetable.classroom.room import Room
from tracetable.classroom.station import Reply
from tracetable.store.journal.records import UNREADABLE, load_latest
from tracetable.table.table import Table
from tracetable_engine.lesson import Lesson

PATIENCE = 3.0  # seconds for a table to answer an order
FLAGS = ("hand up", "stuck", "guessing")
MOST_WARNINGS, LONGEST_WARNING = 5, 1000
OUT_OF_REACH = "out of reach"


class RemoteStation:
    kind = "Pi"

    def __init__(self, number: str, room: Room, send: Callable[[str, Message], None]) -> None:
        self.number, self._room, self._send = number, room, send
        self.absence: str | None = OUT_OF_REACH
        self.game_id: str | None = None
        self.flags: list[str] = []
        self.warnings: Sequence[str] = ()
        self._held = False
        self._activities: tuple[str, ...] = ()
        self._clock_ahead = 0.0  # the table's monotonic clock, less ours
        self._journal, self._have, self._fresh_starts = "", 0, 0
        self._copy: Table | None = None
        self._copy_is_stale = True
        self._replies: dict[str, asyncio.Future[Reply]] = {}

    @property
    def table(self) -> Table | None:
        """Replayed from the journal, and only when someone looks."""
        if self._copy_is_stale:
            self._copy_is_stale, self._copy = False, None
            with suppress(*UNREADABLE), self._room.journal.reading() as db:
                sitting, _ = load_latest(db, self.number)
                self._copy = Table(self._room.library, sitting) if sitting else None
        if self._copy:
            self._copy.held = self._held
        return self._copy

    async def obey(self, order: Order, game: str | None) -> Reply | None:
        if self.absence or not (game := game or self.game_id):
            return None
        if (lesson := order.lesson) and self._is_too_old_for(lesson):
            return None
        for own in self._room.library.own_chain(lesson):
            self._send(down(self.number, "lesson"), OwnLesson(own.id, own.text))
        message = Ordered(
            id=order.id,
            game=game,
            by=monotonic() + self._clock_ahead + PATIENCE,
            verb=order.verb,
            lesson=lesson.id if lesson else None,
            text=lesson.text if lesson else None,
            mode=order.mode,
            seats=order.seats,
            class_number=order.class_number,
        )
        reply = self._replies[order.id] = asyncio.Future[Reply]()
        self._send(down(self.number, "order"), message)
        try:
            async with asyncio.timeout(PATIENCE):
                return await reply
        except TimeoutError:
            return None
        finally:
            self._replies.pop(order.id, None)

    def _is_too_old_for(self, lesson: Lesson) -> bool:
        too_old, name = lesson.activity.name not in self._activities, self._room.settings.name_of
        mend = "On its Pi, run `git pull` and `sudo scripts/install`."
        notice = f"{name(self.number)} needs an update before it can play {lesson.title}. {mend}"
        self._room.notify(f"update {self.number}", notice if too_old else None)
        return too_old

    def lost(self) -> None:
        self.absence, self.flags, self._held = OUT_OF_REACH, [], False

    def hear(self, message: Message) -> None:
        match message:
            case Status(online=False):
                self.lost()
            case Status():
                self._status(message)
            case Records():
                self._records(message)
            case Obeyed(id, game, changed, saved):
                self.game_id = game
                if reply := self._replies.pop(id, None):
                    reply.set_result(Reply(game, changed, saved))

    def _status(self, status: Status) -> None:
        self.game_id, self._held = status.game, status.held
        self._activities = status.activities
        self.flags = [flag for flag in FLAGS if flag in status.flags]
        self._clock_ahead = status.clock - monotonic()
        self.warnings = [warning[:LONGEST_WARNING] for warning in status.warnings[:MOST_WARNINGS]]
        self.absence = None
        with suppress(sqlite3.Error):  # the journal is being mended, and another status will come
            self._find_the_place_in(status.journal)
            self.ask_for_more()

    def _find_the_place_in(self, journal: str) -> None:
        fresh_starts = self._room.journal.fresh_starts
        if (journal, fresh_starts) == (self._journal, self._fresh_starts):
            return
        with self._room.journal.reading() as db:
            latest = "SELECT seq, desk FROM records WHERE journal = ? ORDER BY seq DESC LIMIT 1"
            have, desk = db.execute(latest, [journal]).fetchone() or (0, self.number)
        # Records that another table gave mean a copied card. Asking past its end renews its id.
        others = [s for s in self._room.stations.values() if isinstance(s, RemoteStation)]
        twin = any(s is not self and s._journal == journal for s in others)
        self._have = have if desk == self.number and not twin else PAST_THE_END
        self._journal, self._fresh_starts = journal, fresh_starts

    def _records(self, message: Records) -> None:
        records = [record_from(row, self.number, message.journal) for row in message.records]
        if (message.journal, message.after) == (self._journal, self._have):
            self._have = message.upto
            writer = self._room.journal.writer
            writer.add(records)
            writer.saved().add_done_callback(self._look_again)
        self.ask_for_more()

    def _look_again(self, _: object) -> None:
        self._copy_is_stale = True

    def ask_for_more(self) -> None:
        """This need not wait for the disk: after a crash, the hub asks from what its disk has."""
        name = self._room.settings.names.get(self.number, self.number)
        self._send(down(self.number, "want"), Want(self._journal, self._have, name))
