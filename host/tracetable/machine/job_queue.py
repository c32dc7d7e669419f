"""The queue of this process's slow jobs, which keeps them within a small Pi's memory.

Any thread's loop may wait in it.
"""

import asyncio
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum
from time import monotonic

from tracetable.machine.job import Progress

SHOWN_AFTER, STOP_IS_SHOWN_FOR = 1, 120  # seconds


class Lane(Enum):
    """A kind of job, and how many of them may run at once."""

    HEAVY = 1  # it may need much memory, as a PDF does
    LIGHT = 3  # it needs little, but may take minutes, as a puzzle's check does


@dataclass(eq=False)
class Job:
    title: str  # for the teacher, such as "Printing unit 2"
    lane: Lane
    progress: Progress | None = None
    queued_at: float = field(default_factory=monotonic)
    turn: Future[None] = field(default_factory=Future)
    task: asyncio.Task[object] | None = field(default_factory=asyncio.current_task)


class Stopped(ChildProcessError):
    """A job's process was killed, or ran out of memory."""

    def __init__(self, title: str) -> None:
        super().__init__("it was stopped before it had finished")
        self.in_full = (
            f"{title} was stopped before it had finished, most likely because this computer ran "
            "out of memory. No work is lost. Close other programs and try again. If it stops "
            "again, ask for less at a time, such as one lesson or one class, or use a laptop."
        )


class JobQueue:
    """Starts each lane's jobs in the order in which they came."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.jobs: tuple[Job, ...] = ()  # running or waiting
        self._stops: dict[str, tuple[float, str]] = {}  # when, and what to say, by title

    @asynccontextmanager
    async def turn_of(self, job: Job) -> AsyncIterator[None]:
        """Wait until this job may run, and hold its place for the block."""
        with self._lock:
            self._stops.pop(job.title, None)
            self._line_up((*self.jobs, job))
        try:
            await asyncio.wrap_future(job.turn)
            yield
        except Stopped as stopped:
            with self._lock:
                self._stops[job.title] = monotonic(), stopped.in_full
            raise
        finally:
            with self._lock:
                self._line_up(tuple(other for other in self.jobs if other is not job))

    async def end_jobs(self) -> None:
        """Cancel the jobs of this loop's other tasks, and wait until their processes have gone.

        Call it before the loop ends, which would cancel a job again as it closes its pipes.
        """
        owners = {job.task for job in self.jobs} - {asyncio.current_task()}
        tasks = [task for task in asyncio.all_tasks() if task in owners]
        for task in tasks:
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def slow_jobs(self) -> list[Job]:
        """Those that have taken long enough for her to wonder."""
        return [job for job in self.jobs if monotonic() - job.queued_at > SHOWN_AFTER]

    def ahead_of(self, job: Job) -> Job | None:
        """Return the first of the jobs that this one is waiting for, if it is waiting."""
        in_its_lane = (other for other in self.jobs if other.lane is job.lane)
        return None if job.turn.done() else next(in_its_lane, None)

    @property
    def stops(self) -> list[str]:
        """A message for each job that was lately stopped, and has not been asked for again."""
        with self._lock:
            since = monotonic() - STOP_IS_SHOWN_FOR
            return [message for at, message in self._stops.values() if at > since]

    def _line_up(self, jobs: tuple[Job, ...]) -> None:
        self.jobs = jobs
        for lane in Lane:
            for job in [job for job in jobs if job.lane is lane][: lane.value]:
                if not job.turn.done() and job.turn.set_running_or_notify_cancel():
                    job.turn.set_result(None)


QUEUE = JobQueue()
