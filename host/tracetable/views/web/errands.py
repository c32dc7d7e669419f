"""Runs slow work, such as solving, as a command of its own, so that no press waits for it."""

import asyncio
import os
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE

from tracetable_engine.reading.faults import Refused

LONGEST = 120  # seconds


async def errand(*arguments: object) -> str:
    """What `tracetable` prints for these arguments. It is stopped if nobody waits any longer."""
    command = [sys.executable, "-m", "tracetable", *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, 10)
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
