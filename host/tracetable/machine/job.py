"""The worker's side of a slow job: it runs the job, and sends back its progress and its results.

`worker.py` starts this as a process. It imports little, since every job waits for it to load.
"""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
STEPS = 100  # times that `with_progress` reports, at most
_listeners: list[Callable[[object], None]] = []  # empty unless this process is a worker


class Progress(NamedTuple):
    """How far a job has got. A job that is a generator may yield these before its result."""

    done: int
    of: int


def with_progress(items: Collection[Item]) -> Iterator[Item]:
    """Yield the items, and in a worker report how many are done, for a loop deep inside a job."""
    every = len(items) // STEPS + 1
    for done, item in enumerate(items):
        if done % every == 0:
            for send in _listeners:
                send(Progress(done, len(items)))
        yield item


def work() -> None:
    """Run the job on standard input. It ends when that does, so it never outlives the caller."""
    # `sys.stdout.buffer` is raw under PYTHONUNBUFFERED, and then a signal cuts a write short.
    pipe = os.fdopen(sys.stdout.fileno(), "wb", closefd=False)
    job, sys.stdout = pickle.load(sys.stdin.buffer), sys.stderr
    threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()

    def send(message: object) -> None:
        pickled = pickle.dumps(message)
        pipe.write(len(pickled).to_bytes(8))
        pipe.write(pickled)
        pipe.flush()

    _listeners.append(send)
    try:
        results = job()
        for result in results if isinstance(results, Iterator) else [results]:
            send(result)
    except Exception as error:
        import traceback

        error.add_note(traceback.format_exc())
        send(error)
    pipe.write(bytes(8))
    pipe.flush()


if __name__ == "__main__":
    from tracetable.machine import job  # the module that jobs import, of which this is a copy

    with suppress(KeyboardInterrupt):  # Ctrl-C reaches the caller too
        job.work()
