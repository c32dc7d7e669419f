"""A hub and its Pis on one event loop, with a stand-in for the broker that a test can cut."""

import asyncio
from contextlib import suppress

from paho.mqtt.client import topic_matches_sub

from tracetable.classroom.network import hub, member
from tracetable.classroom.network.membership import Membership
from tracetable.classroom.network.messages import pack, unpack


class Line:
    """Stands in for one Connection. Messages are packed and unpacked as on the wire."""

    refused = False

    def __init__(self, network, login, topics, will, on_message, on_link):
        self._network, self.topics, self._will = network, topics, will
        self._on_message, self._on_link, self.is_up = on_message, on_link, False
        network.lines[login.user] = self
        asyncio.get_running_loop().call_soon(self.plug_in)

    def plug_in(self):
        if not self.is_up and self in self._network.lines.values():
            self.is_up = True
            self._on_link(True)

    def cut(self):
        if self.is_up:
            self.send(*self._will)
            self.is_up = False
            self._on_link(False)

    async def close(self):
        self.cut()

    def send(self, topic, message):
        if self.is_up:
            self._network.publish(topic, pack(message))

    def hear(self, topic, payload):
        if self.is_up:
            *path, kind = topic.split("/")
            self._on_message(path[1].removeprefix("table-"), unpack(kind, payload))


class Network:
    def __init__(self, classroom, patch):
        self.classroom, self.lines, self.pis, self._tasks = classroom, {}, {}, {}
        self.loop = asyncio.new_event_loop()
        self.faults = []
        self.loop.set_exception_handler(lambda _, context: self.faults.append(context))
        for end in (hub, member):
            patch.setattr(end, "BrokerConnection", lambda *arguments: Line(self, *arguments))
        patch.setattr(hub.broker, "configure", lambda *_, **__: True)
        patch.setattr(hub, "LOGINS_AHEAD", 1)
        patch.setattr(member, "GATHER", 0)
        self.do(self._start_the_hub)

    def do(self, action, *arguments, **options):
        """Run a function or a coroutine function on the loop."""

        async def doing():
            result = action(*arguments, **options)
            return await result if asyncio.iscoroutine(result) else result

        return self.loop.run_until_complete(doing())

    def publish(self, topic, payload):
        for line in self.lines.values():
            if any(topic_matches_sub(wanted, topic) for wanted in line.topics):
                self.loop.call_soon(line.hear, topic, payload)

    def _start_the_hub(self):
        self.hub = hub.Hub(self.classroom.room, 1883, shared=False)

    def join(self, pi):
        """Gives its table's number."""
        number = self.do(self.hub.admit, "")["number"]
        self.pis[number] = pi
        self.do(self._link, number)
        return number

    def _link(self, number):
        room = self.pis[number].room
        link = member.Member(room, room.stations["1"], Membership("hub", 1883, number, "", ""))
        self._tasks[number] = asyncio.create_task(link.stay_linked())

    async def _unlink(self, number):
        await asyncio.sleep(0)
        (task := self._tasks.pop(number)).cancel()
        with suppress(asyncio.CancelledError):
            await task

    def restart(self, number, while_off=lambda: None):
        """A Pi loses its power. It comes back with its cable as it was."""
        was_up = self.is_up(number)
        self.do(self._unlink, number)
        self.pis[number].lose_power()
        while_off()
        self.pis[number].start()

        async def link():
            self._link(number)
            if not was_up:
                line = self.lines.pop(f"table-{number}")
                await asyncio.sleep(0)
                self.lines[f"table-{number}"] = line

        self.do(link)

    def restart_the_hub(self):
        self.do(self.hub.close)
        self.classroom.lose_power()
        self.classroom.start()
        self.do(self._start_the_hub)

    def is_up(self, number):
        self.do(asyncio.sleep, 0)
        return self.lines[f"table-{number}"].is_up

    def cut(self, number):
        self.do(asyncio.sleep, 0)
        self.do(self.lines[f"table-{number}"].cut)
        self.settle()

    def plug_in(self, number):
        self.do(self.lines[f"table-{number}"].plug_in)
        self.settle()

    def settle(self):
        """Until each Pi in reach has its assignment, and the hub has its answers."""

        async def settling():
            async with asyncio.timeout(30):
                for _ in range(3):  # in a row, since one step may lead to another
                    await asyncio.sleep(0.002)
                    while not all(map(self._is_settled, self.pis)):
                        assert not self.faults
                        await asyncio.sleep(0.002)

        self.do(settling)
        assert not self.faults

    def _is_settled(self, number):
        room, pi, task = self.classroom.room, self.pis[number], self._tasks[number]
        assert not task.done() or task.result()
        station = room.stations[number]
        if not self.lines[f"table-{number}"].is_up:
            return station.absence and not pi.room.classes.hub_is_here
        status, assigned, sitting = station._status, station._assigned(), pi.trios[0].table.sitting
        is_assigned = status.revision == assigned.revision and not assigned.assignment.change
        is_heard = (status.last, status.held) == (sitting.records[-1].id, pi.trios[0].table.held)
        is_there = pi.room.classes.hub_is_here and not station.absence and status.has_sent_all
        return is_there and is_assigned and is_heard and station._after == _latest(pi)

    def close(self):
        for number in self.pis:
            self.do(self._unlink, number)
        self.do(self.hub.close)
        self.do(self.loop.shutdown_default_executor)
        self.loop.close()
        assert not self.faults


def _latest(classroom):
    classroom.saved()
    with classroom.room.journal.reading() as db:
        return db.execute("SELECT id FROM records ORDER BY row DESC").fetchone()[0]


def admit(net, old_password=""):
    return net.do(net.hub.admit, old_password)
