"""Gives each Pico that is plugged in its own table, and the same one each time."""

import asyncio
from itertools import count

from tracetable.classroom.room import Room
from tracetable.classroom.station import LocalStation
from tracetable.lights.loop import PanelLoop
from tracetable_hardware.panel import PanelError
from tracetable_hardware.pico import PicoPanel, Standing, pico_ports
from tracetable_hardware.profile import Profile

LOOK_EVERY = 1.5  # seconds


class Picos:
    def __init__(self, room: Room, profile: Profile) -> None:
        self._room, self._profile = room, profile
        self._panels: dict[str, PanelLoop] = {}  # by port, as are the stations
        self._stations: dict[str, LocalStation] = {}
        for number in room.settings.picos.values():
            self._station(number).absence = "unplugged"

    async def watch(self) -> None:
        """Until it is cancelled, which puts the lights out."""
        ports: list[str] = []
        try:
            while True:
                before, ports = ports, await asyncio.to_thread(pico_ports, self._profile)
                for gone in set(before) - set(ports):
                    self._room.notify(gone, None)
                for port in ports:
                    if port not in self._panels:
                        self._open(port)
                await asyncio.sleep(LOOK_EVERY)
        finally:
            for panel in self._panels.values():
                panel.close()

    def _open(self, port: str) -> None:
        loop = asyncio.get_running_loop()

        def tell(standing: Standing) -> None:
            loop.call_soon_threadsafe(self._changed, port, standing)

        try:  # its faults come as a standing, and never from `show`
            self._panels[port] = PanelLoop(
                PicoPanel(self._profile, port, tell), on_fault=lambda _: None
            )
        except PanelError as error:
            self._room.notify(port, str(error))

    def _changed(self, port: str, standing: Standing) -> None:
        panel = self._panels[port]
        panel.disconnect()
        if (station := self._stations.pop(port, None)) and station not in self._stations.values():
            station.absence = "unplugged" if standing.unplugged else "not answering"
        self._room.notify(port, None if standing.unplugged else standing.trouble)
        if standing.unplugged:
            self._panels.pop(port).close()
        elif standing.board_id:
            station = self._stations[port] = self._station(self._number_of(standing.board_id))
            station.absence = None
            panel.connect(station.table, lamps=self._profile.lamps)

    def _number_of(self, board_id: str) -> str:
        """A new Pico takes the first virtual table that nobody is playing on, or else a new one."""
        settings = self._room.settings
        if board_id not in settings.picos:
            settings.picos[board_id] = next(n for n in map(str, count(1)) if self._is_free(n))
            settings.code_for(settings.picos[board_id])
            asyncio.get_running_loop().run_in_executor(None, settings.save)
        return settings.picos[board_id]

    def _is_free(self, number: str) -> bool:
        station = self._room.stations.get(number)
        if isinstance(station, LocalStation):
            return station.kind == "virtual" and not station.table.sitting.answered
        return station is None and number not in self._room.settings.members

    def _station(self, number: str) -> LocalStation:
        station = self._room.stations.get(number)
        if not isinstance(station, LocalStation):
            station = self._room.add_table(number, "virtual")
        station.kind, table = "USB", station.table
        table.can_choose = self._profile.can_choose
        table.set_lesson(table.game.lesson, table.game.mode)
        return station
