"""The hub: it lets tables join, and gives each its place in the console."""

import asyncio
import secrets
import threading
from time import monotonic

from tracetable.classroom.network import broker
from tracetable.classroom.network.connection import Connection, Login
from tracetable.classroom.network.messages import HUB, PRESENCE, Message, Presence, user_of
from tracetable.classroom.network.remote import RemoteStation
from tracetable.classroom.room import Room
from tracetable.store.settings import new_code
from tracetable_engine.activity import Json

CODE_LASTS = 30 * 60  # seconds
NO_BROKER = (
    "The broker cannot be reached, so nor can the other Pis. They play on, and catch up later."
)


class Hub:
    def __init__(self, room: Room, port: int, *, shared: bool) -> None:
        self._room, self.port, self._shared = room, port, shared
        self._password = secrets.token_urlsafe()
        self._code, self._code_ends = "", 0.0
        self._stations: dict[str, RemoteStation] = {}
        self._configuring = threading.Lock()
        self._configure()
        self._connection = Connection(
            Login("127.0.0.1", port, HUB, self._password),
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

    async def admit(self, old_password: str) -> Json:
        """A login for a table that has shown the code. One that joins again keeps its number."""
        members = self._room.settings.members
        number = next((n for n, its in members.items() if its and its == old_password), None)
        if number is None:
            number = str(max(map(int, ["0", *members, *self._room.settings.codes])) + 1)
            members[number] = secrets.token_urlsafe()
            self._seat(number)
            await asyncio.to_thread(self._configure)
        return {"number": number, "port": self.port, "password": members[number]}

    async def remove(self, number: str) -> None:
        """Its password stops working. Its records stay, so its number is not used again."""
        del self._stations[number], self._room.stations[number]
        self._room.settings.members[number] = ""
        await asyncio.to_thread(self._configure)

    def renamed(self, number: str) -> None:
        if station := self._stations.get(number):
            station.ask_for_more()

    def _seat(self, number: str) -> None:
        station = RemoteStation(number, self._room, self._connection.send)
        self._stations[number] = self._room.stations[number] = station

    def _configure(self) -> None:
        settings = self._room.settings
        settings.save()
        with self._configuring:  # two Pis may join at once
            passwords = {user_of(n): its for n, its in dict(settings.members).items() if its}
            logins = passwords | {HUB: self._password}
            broker.configure(settings.path.parent, self.port, logins, shared=self._shared)

    def _hear(self, number: str, message: Message) -> None:
        if station := self._stations.get(number):
            station.hear(message)

    def _linked(self, up: bool) -> None:
        self._room.notify(HUB, None if up else NO_BROKER)
        if up:
            self._connection.send(PRESENCE, Presence(online=True))
        else:
            for station in self._stations.values():
                station.lost()
