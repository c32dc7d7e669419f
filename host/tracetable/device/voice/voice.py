"""When the voice speaks, and for which of a computer's tables."""

import asyncio
from functools import partial

from tracetable.device.caption.show import TURNS_TO_THINK, page_ends
from tracetable.device.voice import content
from tracetable.device.voice.speaker import Speaker
from tracetable.table.table import Change, Table

TIME_TO_THINK = TURNS_TO_THINK * page_ends(2)[-1]  # seconds of quiet before each hint


class Voice:
    """A computer's one voice. It serves the tables with a seat that is read to, or else all."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._tables: list[Table] = []
        self._table: Table | None = None  # the one that it last spoke for
        self._changes: dict[Table, Change] = {}
        self._speaking: asyncio.Task[None] | None = None

    def follow(self, table: Table) -> None:
        self._tables.append(table)
        table.watch(partial(self._changed, table))
        self._changed(table, Change())

    def hush(self) -> None:
        self._changes.clear()
        if self._speaking:
            self._speaking.cancel()

    def _changed(self, table: Table, change: Change) -> None:
        """Note a change. Speaking waits until the lights and the journal have handled it."""
        if table in self._changes and content.only_moves_the_choice(change):
            return  # what is yet to be said will have the choice in it
        self._changes[table] = change
        asyncio.get_running_loop().call_soon(self._begin)

    def _begin(self) -> None:
        wanted = [table for table in self._tables if any(seat.voice for seat in table.needs.seats)]
        changed = [table for table in wanted or self._tables if table in self._changes]
        changes, self._changes = self._changes, {}
        if changed:  # several, if the teacher has set them all at once
            self._table = table = self._table if self._table in changed else changed[0]
            self.hush()
            self._speaking = asyncio.create_task(self._speak(table, changes[table]))

    async def _speak(self, table: Table, change: Change) -> None:
        for passage in content.after(change, table):
            await self._speaker.say(passage)
        await asyncio.sleep(TIME_TO_THINK)
        for hint in content.hints(table):
            await self._speaker.say(hint)
            await asyncio.sleep(TIME_TO_THINK)
