"""Gives each Pico that is plugged in its own table, and the same one each time."""

import asyncio
from itertools import count

from tracetable.classroom.room import Room
from tracetable.classroom.station import LocalStation
from tracetable.table.switching import set_lesson
from tracetable.table.table import Table


class UsbTables:
    def __init__(self, room: Room, *, can_choose: bool) -> None:
        self._room, self._can_choose = room, can_choose
        self._stations: dict[str, LocalStation] = {}  # by port
        for number in room.settings.picos.values():
            self._station(number).absence = "unplugged"

    def arrived(self, port: str, board_id: str) -> Table:
        station = self._stations[port] = self._station(self._number_of(board_id))
        station.absence = None
        return station.table

    def left(self, port: str, *, unplugged: bool) -> None:
        if (station := self._stations.pop(port, None)) and station not in self._stations.values():
            station.absence = "unplugged" if unplugged else "not answering"

    def notify(self, port: str, trouble: str | None) -> None:
        self._room.notify(port, trouble)

    def _number_of(self, board_id: str) -> str:
        """Return a Pico's table number.

        A new Pico takes the first idle virtual table, or a new table.
        """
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
        table.can_choose = self._can_choose
        set_lesson(table)  # which changes to Step mode, if that is all that it can play
        return station
