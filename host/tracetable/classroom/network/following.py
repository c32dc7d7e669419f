"""Keeps a table with the hub that it has joined, even if it joins while it is running."""

import asyncio

from msgspec.structs import replace

from tracetable.classroom.network.membership import load_membership
from tracetable.classroom.room import Room
from tracetable.classroom.station import LocalStation
from tracetable.machine.identity import machine_id

LOOK_EVERY = 1  # seconds
CLONED = (
    "This card was copied from another Pi, so it is not using that one's place at the hub. "
    "Run `tracetable join` here, with a code from the hub's console."
)


async def follow_the_hub(room: Room, station: LocalStation) -> None:
    """Keep this table linked to whichever hub it has joined, until cancelled."""
    data, joined, machine = room.settings.path.parent, None, machine_id()
    async with asyncio.TaskGroup() as tasks:
        linked: asyncio.Task[None] | None = None
        while True:
            if (membership := await asyncio.to_thread(load_membership, data)) != joined:
                joined = membership
                if linked:
                    linked.cancel()
                cloned = membership is not None and membership.machine != machine
                room.notify("membership", CLONED if cloned else None)
                if membership and not cloned:
                    from tracetable.classroom.network.member import Member

                    linked = tasks.create_task(Member(room, station, membership).stay_linked())
            is_alone = membership is None or membership.machine != machine
            if is_alone and room.journal.register.from_hub:
                room.journal.keep(replace(room.journal.register, from_hub=False))
            await asyncio.sleep(LOOK_EVERY)
