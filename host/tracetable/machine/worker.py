"""Runs a slow function in a process of its own, at low priority, so that no press waits for it.

The function and its arguments are pickled, so it must be defined at the top of a module. What it
raises is raised in the caller. It waits its turn in `job_queue.py`, and its process is killed when
nobody waits for it any longer.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import PIPE
from typing import Any, TypeVar, overload

from tracetable.machine.job import Progress as Progress
from tracetable.machine.job_queue import QUEUE, Job, Lane, Stopped

Result = TypeVar("Result")
COMMAND = [sys.executable, "-m", "tracetable.machine.job"]
UNTITLED = "A slow job"
KILLED_FIRST = "1000"  # of all processes, when Linux runs out of memory

if sys.platform == "win32":
    from subprocess import BELOW_NORMAL_PRIORITY_CLASS as LOW_PRIORITY  # for `creationflags`
else:
    LOW_PRIORITY = 0


@overload
async def in_a_worker(
    function: Callable[..., Iterator[Progress | Result]],
    *arguments: object,
    title: str = ...,
    lane: Lane = ...,
) -> Result: ...
@overload
async def in_a_worker(
    function: Callable[..., Result], *arguments: object, title: str = ..., lane: Lane = ...
) -> Result: ...
async def in_a_worker(
    function: Callable[..., Any], *arguments: object, title: str = UNTITLED, lane: Lane = Lane.HEAVY
) -> Any:
    """Return a function's result, or the one thing besides its progress that a generator yields."""
    stream = stream_from_a_worker(function, *arguments, title=title, lane=lane)
    (result,) = [it async for it in stream]
    return result


async def stream_from_a_worker(
    function: Callable[..., Iterator[Progress | Result]],
    *arguments: object,
    title: str = UNTITLED,
    lane: Lane = Lane.HEAVY,
) -> AsyncGenerator[Result, None]:
    """Yield what a generator yields, besides its progress. Raises Stopped if its process dies."""
    job = Job(title, lane)
    async with QUEUE.turn_of(job), _started(partial(function, *arguments)) as pipe:
        try:
            while size := int.from_bytes(await pipe.readexactly(8)):
                match pickle.loads(await pipe.readexactly(size)):
                    case Progress() as progress:
                        job.progress = progress
                    case Exception() as error:
                        raise error
                    case result:
                        yield result
        except (asyncio.IncompleteReadError, MemoryError):
            raise Stopped(title) from None


@asynccontextmanager
async def _started(work: Callable[[], object]) -> AsyncIterator[asyncio.StreamReader]:
    process = await asyncio.create_subprocess_exec(
        *COMMAND, stdin=PIPE, stdout=PIPE, creationflags=LOW_PRIORITY
    )
    assert process.stdin and process.stdout
    try:
        _lower_priority(process.pid)
        process.stdin.write(pickle.dumps(work))
        yield process.stdout
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        process.stdin.close()
        try:
            await _gone(process)
        finally:
            await _gone(process)  # in case the job was cancelled during that wait


async def _gone(process: asyncio.subprocess.Process) -> None:
    """Wait until a killed process has ended and its pipes have closed, which needs a loop."""
    assert process.stdout
    await process.stdout.read()
    await process.wait()


def _lower_priority(pid: int) -> None:
    """Make a process give way to all others. On Windows it is started with `LOW_PRIORITY`."""
    with suppress(OSError):  # it may have ended already
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, pid, 10)
        if sys.platform == "linux":
            Path(f"/proc/{pid}/oom_score_adj").write_text(KILLED_FIRST)
            # Only a room beside a wired table has been lowered itself. On a laptop, a job that
            # ran only in idle time would never end while other programs kept it busy.
            if os.nice(0) > 0:
                os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
