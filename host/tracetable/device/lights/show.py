"""The frames of one table, as time passes. Time is passed in."""

from tracetable.device.lights.effects import effects_of
from tracetable.device.lights.flash_limit import FlashLimit
from tracetable.device.lights.paint import paint, picture_of
from tracetable.table.table import Change, Table
from tracetable_engine.game import Phase
from tracetable_hardware.panel import Frame

QUICK, SLOW = 1 / 25, 1 / 8  # seconds between frames, in an effect and in a slow pulse


class Show:
    def __init__(self, table: Table, now: float, *, lamps: bool = True) -> None:
        self.table, self.lamps = table, lamps
        self._limit = FlashLimit()
        self.changed(Change(), now)

    def changed(self, change: Change, now: float) -> None:
        """Cut any animation short, and start from the table as it now stands."""
        picture = picture_of(self.table.game)
        self._scene = paint(self.table, picture, lamps=self.lamps)
        done = self.table.phase is Phase.DONE
        self._scene.effects = effects_of(change.events, picture, done=done)
        self._since = now

    def frame(self, now: float) -> tuple[Frame, float | None]:
        """What to show now, and the seconds until the next frame: None if the lights are still."""
        wanted = self._scene.at(now - self._since)
        frame = self._limit.calm(wanted, now)
        if frame != wanted or self._scene.busy(now - self._since):
            return frame, QUICK
        return frame, SLOW if self._scene.loops else None
