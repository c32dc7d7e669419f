"""Starts `tracetable` as a fork of a process that has loaded it, which saves a second each time."""

import multiprocessing
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.rigs.warm_up"])


class Warm(NamedTuple):
    """A `command` for a `Server`, in a test that is not about how it starts."""

    prepare: Callable[[], object] | None = None  # is called in the new process

    def start(self, arguments, stderr=None):
        reading, writing = FORKS.Pipe(duplex=False)
        given = [self.prepare, arguments, {**os.environ}, writing, stderr and Path(stderr.name)]
        with reading, writing:
            (process := FORKS.Process(target=_run, args=given)).start()
            return Forked(process, os.fdopen(os.dup(reading.fileno())))


class Forked:
    """As much of `subprocess.Popen` as a `Server` is asked for."""

    def __init__(self, process, stdout):
        self._process, self.stdout = process, stdout
        self.pid, self.kill, self.wait = process.pid, process.kill, process.join

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(prepare, arguments, environment, output, log):
    from tracetable.cli import main

    os.environ.update(environment)
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    if log:
        sys.stderr = log.open("a", buffering=1)
    if prepare:
        prepare()
    main(arguments)


WARM = Warm()
