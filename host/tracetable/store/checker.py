"""Verdicts for a program with pupils at it, which must never solve a puzzle itself.

Each puzzle goes to a process of its own at low priority. The thread here only waits for it.
"""

import asyncio
import json
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from time import sleep

from tracetable.machine.priority import LOW_PRIORITY, give_way
from tracetable.store.verdicts import Verdicts
from tracetable_engine.activity import Trials
from tracetable_engine.lesson import Lesson

SOLVING = [sys.executable, "-m", "tracetable.store.solving"]
AT_ONCE = 2  # so that one hard puzzle holds up no other
BEFORE_ANOTHER_TRY = 60  # seconds


class Checker(Verdicts):
    def __init__(self, data: Path | None) -> None:
        super().__init__(data)
        self._asked: dict[str, Future[Trials]] = {}
        self._turns = threading.Semaphore(AT_ONCE)
        self._watchers: list[Callable[[Lesson], object]] = []

    def of(self, lesson: Lesson) -> Trials | None:
        return self.wait_for(lesson) if self._ask(lesson).done() else None

    def wait_for(self, lesson: Lesson) -> Trials:
        verdict = self._ask(lesson)
        if error := verdict.exception():
            raise error.with_traceback(None)
        return verdict.result()

    @contextmanager
    def telling(self, watcher: Callable[[Lesson], object]) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        def tell(lesson: Lesson) -> None:
            with suppress(RuntimeError):  # the loop may have ended first
                loop.call_soon_threadsafe(watcher, lesson)

        self._watchers.append(tell)
        try:
            yield
        finally:
            self._watchers.remove(tell)

    def _ask(self, lesson: Lesson) -> Future[Trials]:
        new = Future[Trials]()
        verdict = self._asked.setdefault(lesson.text, new)
        if verdict is new:
            if stored := self._stored(lesson):
                new.set_result(stored)
            else:
                threading.Thread(target=self._check, args=[lesson, new], daemon=True).start()
        return verdict

    def _check(self, lesson: Lesson, verdict: Future[Trials]) -> None:
        try:
            with self._turns:
                trials = _solve_elsewhere(lesson.text)
            self.keep(lesson, trials)
            verdict.set_result(trials)
        except OSError as error:
            verdict.set_exception(error)
        for tell in list(self._watchers):
            tell(lesson)
        if verdict.exception():
            sleep(BEFORE_ANOTHER_TRY)
            del self._asked[lesson.text]


def _solve_elsewhere(text: str) -> Trials:
    with Popen(SOLVING, stdin=PIPE, stdout=PIPE, stderr=STDOUT, creationflags=LOW_PRIORITY) as its:
        give_way(its.pid)
        output, _ = its.communicate(json.dumps(text).encode())
    with suppress(ValueError, TypeError, IndexError):
        if its.returncode == 0:
            return Trials(*json.loads(output.splitlines()[-1]))
    raise ChildProcessError(f"the solver stopped early, with status {its.returncode}")
