"""Whether each puzzle can be solved. Verdicts are kept by the hash of the lesson's text.

Those on disk only save time: one that is missing, damaged or cannot be written is found again.
"""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from tracetable_engine.activity import Trials
from tracetable_engine.lesson import Lesson


class Verdicts:
    """For a command that does one thing and ends, and so may as well solve a puzzle itself."""

    def __init__(self, data: Path | None) -> None:
        self._folder = data and data / "verdicts"
        self._known: dict[str, Trials] = {}

    def of(self, lesson: Lesson) -> Trials | None:
        """None while it is being checked. Raises OSError if that failed."""
        return self.wait_for(lesson)

    def wait_for(self, lesson: Lesson) -> Trials:
        if lesson.text not in self._known:
            self._known[lesson.text] = self._stored(lesson) or lesson.trials()
        return self._known[lesson.text]

    def keep(self, lesson: Lesson, trials: Trials) -> None:
        verdict = json.dumps(trials)
        with suppress(OSError):
            if self._folder:
                self._folder.mkdir(exist_ok=True)
                sealed = f"{verdict}\n{_hash(lesson.text + verdict)}\n"
                (self._folder / _hash(lesson.text)).write_text(sealed, "ascii")

    def telling(self, watcher: Callable[[Lesson], object]) -> AbstractContextManager[None]:
        """Meanwhile, call this on the running loop with each puzzle whose check has ended."""
        return nullcontext()

    def _stored(self, lesson: Lesson) -> Trials | None:
        with suppress(OSError, ValueError):
            if self._folder:
                verdict, seal = (self._folder / _hash(lesson.text)).read_text("ascii").splitlines()
                if seal == _hash(lesson.text + verdict):
                    return Trials(*json.loads(verdict))
        return None


def _hash(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode(errors="surrogatepass")).hexdigest()
