"""Starts another `tracetable`, for work that no press may wait for."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from subprocess import DEVNULL, PIPE

from tracetable.machine.priority import LOW_PRIORITY, give_way


@asynccontextmanager
async def started(
    *arguments: object, module: str = "tracetable"
) -> AsyncIterator[asyncio.subprocess.Process]:
    """It is stopped if nobody waits for it any longer."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, creationflags=LOW_PRIORITY
    )
    give_way(process.pid)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()  # which closes its pipes, while there is still a loop to do it


async def output_of(*arguments: object) -> tuple[bytes, str]:
    """What `tracetable` prints, and what it warns of. If it fails, OSError has its message."""
    async with started(*arguments) as process:
        printed, errors = await process.communicate()
    said = errors.decode(errors="replace").strip()
    if process.returncode:
        raise OSError(said or "It was stopped before it had finished. Try again.")
    return printed, said
