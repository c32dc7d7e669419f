"""Runs slow work, such as solving, as a command of its own, so that no press waits for it."""

import asyncio

from tracetable.machine.commands import started
from tracetable_engine.reading.faults import Refused

LONGEST = 120  # seconds


async def errand(*arguments: object) -> str:
    """What `tracetable` prints for these arguments. It is stopped if nobody waits any longer."""
    async with started(*arguments) as process:
        try:
            output, errors = await asyncio.wait_for(process.communicate(), LONGEST)
        except TimeoutError:
            too_long = "it takes too long. Try it with fewer slots or cars."
            raise Refused("This lesson", too_long) from None
    if process.returncode:
        raise Refused("This lesson", errors.decode(errors="replace").strip())
    return output.decode()
