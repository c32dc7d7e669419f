"""One connection to the broker. Its thread does the waiting, and hands messages to the loop."""

import asyncio
import logging
import socket
from collections.abc import Callable
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from tracetable.classroom.network.messages import PRESENCE, Message, pack, unpack

log = logging.getLogger(__name__)
KEEPALIVE = 10  # seconds; the broker gives the last will after one and a half times this


class Login(NamedTuple):
    host: str
    port: int
    user: str
    password: str


class BrokerConnection:
    """An MQTT connection.

    Nothing is queued while it is down, here or at the broker: whatever matters is asked for again.
    """

    def __init__(
        self,
        login: Login,
        topics: list[str],
        will: tuple[str, Message],
        on_message: Callable[[str, Message], None],
        on_link: Callable[[bool], None],
    ) -> None:
        self.refused = False  # the broker is there, but does not know this login
        self._topics, self._will = topics, will
        self._on_message, self._on_link = on_message, on_link
        self._loop = asyncio.get_running_loop()
        self._client = client = Client(CallbackAPIVersion.VERSION2, client_id=login.user)
        client.username_pw_set(login.user, login.password)
        client.will_set(will[0], pack(will[1]), retain=will[0] == PRESENCE)
        client.reconnect_delay_set(1, 4)
        client.on_socket_open = _without_delay
        client.on_connect, client.on_message = self._connected, self._received
        client.on_subscribe = lambda *_: self._linked(True)
        client.on_disconnect = lambda *_: self._linked(False)
        client.connect_async(login.host, login.port, KEEPALIVE)
        client.loop_start()

    def send(self, topic: str, message: Message) -> None:
        """Publish a message, if connected.

        Only the hub's presence is retained: tables send their status when a hub appears.
        """
        if self._client.is_connected():
            self._client.publish(topic, pack(message), retain=topic == PRESENCE)

    async def close(self) -> None:
        self.send(*self._will)
        self._client.disconnect()
        await asyncio.to_thread(self._client.loop_stop)

    def _connected(self, client: Client, _: Any, __: Any, reason: Any, ___: Any) -> None:
        self.refused = reason.is_failure
        if not self.refused:
            client.subscribe([(topic, 0) for topic in self._topics])

    def _linked(self, up: bool) -> None:
        self._loop.call_soon_threadsafe(self._on_link, up)

    def _received(self, _: Client, __: Any, message: MQTTMessage) -> None:
        self._loop.call_soon_threadsafe(self._take, message)

    def _take(self, message: MQTTMessage) -> None:
        topic, payload = message.topic, bytes(message.payload)
        *path, kind = topic.split("/")
        try:
            if message.retain and topic != PRESENCE:
                raise ValueError("it was retained, so it may be any age")
            self._on_message(path[1].removeprefix("table-"), unpack(kind, payload))
        except (ValueError, LookupError) as why:
            log.warning("Dropped a message on %.80r: %.200s", topic, why)


def _without_delay(_: Client, __: Any, opened: Any) -> None:
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
