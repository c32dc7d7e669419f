"""Runs slow work, such as solving, as a command of its own, so that no press waits for it."""

import asyncio
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE

from tracetable.machine.priority import LOW_PRIORITY, give_way
from tracetable_engine.reading.faults import Refused

LONGEST = 120  # seconds


async def errand(*arguments: object) -> str:
    """What `tracetable` prints for these arguments. It is stopped if nobody waits any longer."""
    command = [sys.executable, "-m", "tracetable", *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, creationflags=LOW_PRIORITY
    )
    give_way(process.pid)
    try:
        output, errors = await asyncio.wait_for(process.communicate(), LONGEST)
    except TimeoutError:
        raise Refused(
            "This lesson", "it takes too long. Try it with fewer slots or cars."
        ) from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode:
        raise Refused("This lesson", errors.decode(errors="replace").strip())
    return output.decode()
