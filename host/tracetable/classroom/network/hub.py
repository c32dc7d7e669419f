"""The hub: it lets tables join, and gives each its place in the console."""

import asyncio
import os
import sqlite3
import threading
from contextlib import suppress
from time import monotonic

from tracetable.classroom.network import broker
from tracetable.classroom.network.connection import Connection, Login
from tracetable.classroom.network.messages import HUB, PRESENCE, Message, Presence, user_of
from tracetable.classroom.network.remote import RemoteStation
from tracetable.classroom.room import Room
from tracetable.machine.files import cause_of
from tracetable.store.settings import new_code
from tracetable_engine.activity import Json

CODE_LASTS = 30 * 60  # seconds
NO_BROKER = (
    "The broker cannot be reached, so nor can the other Pis. They play on, and catch up later."
)
RESTART_THE_BROKER = "Stop Mosquitto and start it again."
LOGINS_AHEAD = 100  # the broker is given these early, as only on Linux can it be told of a new one


class Hub:
    def __init__(self, room: Room, port: int, *, shared: bool) -> None:
        self._room, self.port, self._shared = room, port, shared
        self._data = room.settings.path.parent
        self._code, self._code_ends = "", 0.0
        self._stations: dict[str, RemoteStation] = {}
        self._configuring = threading.Lock()
        self._is_configured = False
        self._configure()
        room.chores.append(self._configure_if_need_be)
        room.needs_watchers.append(self._tell_of_needs)
        self._connection = Connection(
            Login("127.0.0.1", port, HUB, self._password_of(HUB)),
            ["tracetable/+/up/+"],
            (PRESENCE, Presence(online=False)),
            self._hear,
            self._linked,
        )
        room.notify(HUB, NO_BROKER)
        for number, password in room.settings.members.items():
            if password:
                self._seat(number)

    async def close(self) -> None:
        await self._connection.close()

    @property
    def code(self) -> str | None:
        """What tables may join with just now."""
        return self._code if monotonic() < self._code_ends else None

    def invite(self) -> None:
        self._code, self._code_ends = new_code(8), monotonic() + CODE_LASTS

    async def admit(self, old_password: str, journal: str = "") -> Json:
        """A login for a table that has shown the code. One that joins again keeps its number."""
        settings = self._room.settings
        number = next((n for n, its in settings.members.items() if its and its == old_password), "")
        if not number:
            number = self._number_for(journal, await asyncio.to_thread(self._desks))
            settings.members[number] = self._password_of(user_of(number))
            self._seat(number)
            await asyncio.to_thread(self._configure)
            if settings.trouble:
                del settings.members[number], self._stations[number], self._room.stations[number]
                raise OSError(f"the hub cannot add a table just now. {settings.trouble}")
        return {"number": number, "port": self.port, "password": settings.members[number]}

    def _number_for(self, journal: str, desks: dict[str, str]) -> str:
        """Its old one if the settings have forgotten it, and never one with another's records."""
        taken = [*self._room.settings.members, *self._room.settings.codes]
        old = next((n for n, its in desks.items() if its == journal and n not in taken), None)
        return old or str(max(map(int, ["0", *taken, *desks])) + 1)

    def _desks(self) -> dict[str, str]:
        """Each table in the journal, and the id of the journal that its latest game came from."""
        latest = "SELECT desk, journal, max(id) FROM records WHERE kind = 'current' GROUP BY desk"
        with suppress(sqlite3.Error), self._room.journal.reading() as db:
            return {desk: journal for desk, journal, _ in db.execute(latest)}
        return {}

    async def remove(self, number: str) -> None:
        """Its password stops working. Its records stay, so its number is not used again."""
        del self._stations[number], self._room.stations[number]
        self._room.settings.members[number] = ""
        if not await asyncio.to_thread(self._configure):
            stays = "is out of the class, but the broker still has its password."
            name = self._room.settings.name_of(number)
            self._room.notify("removed", f"{name} {stays} {RESTART_THE_BROKER}")

    def renamed(self, number: str) -> None:
        if station := self._stations.get(number):
            station.ask_for_more()

    def _tell_of_needs(self) -> None:
        for station in self._stations.values():
            if not station.absence:  # one that is out of reach is told when it is next heard
                station.ask_for_more()

    def _seat(self, number: str) -> None:
        station = RemoteStation(number, self._room, self._connection.send)
        self._stations[number] = self._room.stations[number] = station

    def _password_of(self, user: str) -> str:
        return broker.password_for(user, self._room.settings.hub_key)

    def _configure(self) -> bool:
        """Whether a running broker has been told."""
        settings, told, trouble = self._room.settings, False, None
        settings.save()
        with self._configuring:  # two Pis may join at once
            members = dict(settings.members)
            ahead = range(1, max(map(int, ["0", *members, *list(settings.codes)])) + LOGINS_AHEAD)
            logins = {user: self._password_of(user) for user in [HUB, *map(user_of, ahead)]}
            logins |= {user_of(number): its for number, its in members.items()}
            try:
                passwords = {user: its for user, its in logins.items() if its}
                told = broker.configure(self._data, self.port, passwords, shared=self._shared)
            except OSError as error:
                trouble = (
                    f"The broker's files cannot be written in {self._data}: {cause_of(error)}. "
                    "Other Pis may be out of reach until the disk has room and can be written."
                )
            self._is_configured = trouble is None
        self._room.notify("broker's files", trouble)
        return told

    def _configure_if_need_be(self) -> None:
        if not (self._is_configured and os.access(broker.config_file(self._data), os.F_OK)):
            self._configure()

    def _hear(self, number: str, message: Message) -> None:
        if station := self._stations.get(number):
            station.hear(message)

    def _linked(self, up: bool) -> None:
        refused = f"The broker has old passwords, and refuses this hub. {RESTART_THE_BROKER}"
        self._room.notify(HUB, None if up else refused if self._connection.refused else NO_BROKER)
        if up:
            self._room.notify("removed", None)
            self._connection.send(PRESENCE, Presence(online=True))
        else:
            for station in self._stations.values():
                station.lost()
